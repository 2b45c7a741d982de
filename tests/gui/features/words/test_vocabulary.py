from PySide6.QtCore import Qt

from pgm_explorer.scene.examples.words import tiny
from tests.gui.features.words.helpers import type_into


def test_the_vocabulary_sorts_and_searches(open_window):
    app = open_window(tiny())
    table = app.control("Vocabulary")
    rows = table.model()

    def cells(column):
        return [rows.index(row, column).data() for row in range(rows.rowCount())]

    assert cells(0) == ["goal", "team", "win", "tax", "vote"]
    assert [cells(j)[0] for j in range(1, 6)] == ["3", "0", "0.333", "0.0833", "+1.39"]
    table.sortByColumn(2, Qt.SortOrder.DescendingOrder)
    assert cells(2) == ["3", "2", "1", "1", "0"]
    type_into(app, "Search words", "T")
    assert cells(0) == ["vote", "tax", "team"]
