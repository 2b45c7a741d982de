import csv
import io

import numpy as np
from PySide6.QtWidgets import QApplication

from pgm_explorer.gui.features.equations.equations_tab import EquationsTab
from tests.scenes import blobs, csv_of, opened_text

X, Y = blobs(n=60, n_classes=2, d=14, spread=1.0)
NAMES = np.array(["=1+1", "<b>&"])
TABLE = csv_of(**{f"x{j}": X[:, j].round(2) for j in range(14)}, kind=NAMES[Y])


def copied(app):
    app.settle()
    app.run("copy-table")
    contents = QApplication.clipboard().mimeData()
    return [*csv.reader(io.StringIO(contents.text()), delimiter="\t")], contents.html()


def test_each_tab_copies_its_whole_table_and_names_stay_text(open_window):
    app = open_window(opened_text(TABLE, features=("all",), label="kind"))
    app.run("copy-table")
    assert "No table is showing" in app.message
    app.run("view-confusion")
    rows, page = copied(app)
    assert rows[:2] == [["LDA, training, 14 columns"], ["true \\ predicted", "<b>&", "'=1+1"]]
    assert [[*map(int, row[1:])] for row in rows[2:4]] == (
        app.session.analysis.assessed.count_errors("lda").tolist()
    )
    assert "&lt;b&gt;&amp;" in page and ">=1" not in page
    for command, heading in ("view-rates", "sensitivity"), ("view-columns", "log loss"):
        app.run(command)
        assert heading in copied(app)[0][1]
    app.run("tab-parameters")
    assert copied(app)[0][3][::3] == ["QDA", "Kd(d+3)/2 = 10"]

    app.run("equations-numbers")
    assert copied(app)[0][-1][0] == "x13"
    bar = app.control("Estimate rows")
    bar.setValue(bar.maximum())
    assert "x13" in [text.text for text in app.window.findChild(EquationsTab).view.figure.texts]

    app.run("tab-data")
    app.session.select(np.array([1, 4]))
    app.control("Rows").setFocus()
    app.keys("Ctrl+C")
    headings, *rows = csv.reader(io.StringIO(QApplication.clipboard().text()), delimiter="\t")
    assert [float(row[headings.index("x3")]) for row in rows] == X[[1, 4], 3].round(2).tolist()
