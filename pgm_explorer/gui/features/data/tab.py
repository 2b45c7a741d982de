"""The Data tab. Its selection is the session's, so the panes mark the same rows."""

from collections.abc import Mapping
from functools import partial
from itertools import product

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, Qt, QTimer
from PySide6.QtGui import QAction, QCursor
from PySide6.QtWidgets import (
    QAbstractButton,
    QFrame,
    QHeaderView,
    QSizePolicy,
    QTableView,
    QToolButton,
)

from pgm_explorer.base.formatting import counted, listed
from pgm_explorer.gui.controls.copying import copy_tables, offer_copy
from pgm_explorer.gui.controls.live import Live
from pgm_explorer.gui.features.data.gaps import TREATMENTS, choose_treatment
from pgm_explorer.gui.features.data.headings import column_menu
from pgm_explorer.gui.features.data.model import CellLooks, RowModel
from pgm_explorer.gui.features.data.table import CellTable
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import ComboBox, described, fill, plain_label
from pgm_explorer.gui.widgets.layouts import TAB_MARGINS, beside, column, row
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.readouts.data_table import DataCell, DataColumn, listed_ids, rows_as_text
from pgm_explorer.scene.readouts.text_table import TextTable

_MOST_COUNTED = 20_000
_MOST_RANGES = 2000  # Qt is slow to select more separate runs of rows than this


class DataTab(Live):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__(session)
        self.model = RowModel(session, self)
        self.table = described(
            CellTable(session),
            "Rows",
            "Click a heading to sort, or right-click it for more. Click a cell and type to edit it",
        )
        self.table.setModel(self.model)
        self.table.setItemDelegate(CellLooks(session, self.model))
        self.table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.table.copy_requested.connect(lambda: copy_tables(session, self.tables))
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(
            lambda: offer_copy(session, self, self.tables, QCursor.pos())
        )
        self.table.setTabKeyNavigation(False)
        self.table.setWordWrap(False)
        corner = described(
            self.table.findChildren(QAbstractButton)[0], "Select all", "Select every row"
        )
        corner.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.table.setFrameShape(QFrame.Shape.NoFrame)
        self.table.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        heading = self.table.horizontalHeader()
        heading.setHighlightSections(False)
        heading.setSortIndicatorShown(True)
        heading.setResizeContentsPrecision(30)
        heading.sectionPressed.disconnect()  # it would select a column, and so every row
        heading.sectionClicked.connect(self._sort)
        heading.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        heading.customContextMenuRequested.connect(self._offer_actions)
        self.table.selectionModel().selectionChanged.connect(self._report_selection)
        self._selected: object = None  # the ids that the table has selected, and its rows then
        self.model.modelReset.connect(self._forget_selection)
        self._presenting = False
        self._names: list[str] = []
        self._row_height = 0
        self._cells: dict[tuple[int, int], DataCell] = {}  # in view at the last refresh

        self.filter = ComboBox(
            "Rows shown", "All the rows, or those that a model gets wrong", self._filter
        )
        self.summary = plain_label(muted=True, wrap=True)
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        give, hold, delete, add = (
            _button(actions[key]) for key in ("give-class", "hold-out", "delete-rows", "add-row")
        )
        new, keep, test = (_button(actions[key]) for key in ("new-column", "filter", "test-rows"))
        self.missing = ComboBox(
            "Missing numbers", "What is done with a row that lacks a number", self._set_missing
        )
        self.missing.addItems([name for name, _ in TREATMENTS.values()])
        side = column(
            row(new, keep, test, spacing=0),
            self.missing,
            self.filter,
            (self.summary, 1),
            row(give, hold),
            row(add, delete),
            spacing=2,
            margins=TAB_MARGINS,
        )
        self.setLayout(beside(side, self.table, 41))

    def refresh(self) -> None:
        analysis, tabs = self.session.analysis, self.session.scene.view.tabs
        scene, ids, filters = analysis.scene, listed_ids(analysis), self._filters()
        fill(
            self.filter,
            list(filters.values()),
            [*filters].index(tabs.wrong_in) if tabs.wrong_in in filters else 0,
        )
        self.missing.setCurrentIndex([*TREATMENTS].index(scene.study.missing))
        self.missing.setVisible(scene.points.has_gaps or scene.study.missing != "skip")
        for key in scene.models:
            analysis.assessed.fit(key)  # asks for those that are pending

        self._presenting, columns = True, self.model.columns
        self.model.present(analysis, self.model.ids if ids is None else ids)
        if self._names != (names := scene.dataset.column_names):  # another table
            self._names = names
            self.table.scrollToTop()
        height = self.table.fontMetrics().height() + 4  # which grows for a presentation
        if (columns, height) != (self.model.columns, self._row_height):
            self._row_height = height
            self.table.verticalHeader().setDefaultSectionSize(height)
            self._fit_columns()
        self._show_new_column(columns)
        order = Qt.SortOrder.DescendingOrder if tabs.sorted_by < 0 else Qt.SortOrder.AscendingOrder
        self.table.horizontalHeader().setSortIndicator(abs(tabs.sorted_by) - 1, order)
        self._show_selection()
        self._presenting = False
        before, self._cells = self._cells, self._cells_in_view()
        for place, cell in self._cells.items():
            if before.get(place) != cell:
                self.table.update(self.model.index(*place))

        count = "pending…" if ids is None else counted(len(ids), "row")
        if ids is not None and tabs.wrong_in and scene.split.test_set and len(ids) < _MOST_COUNTED:
            count += f", {scene.points.take(np.sort(ids)).held_out.sum():,} of them in the test set"
        if scene.dataset.row_filter:
            count += f", {scene.points.kept_count:,} pass the filter"
            self.table.viewport().update()
        chosen = (
            f", {len(self.session.selection):,} selected" if len(self.session.selection) else ""
        )
        self.summary.setText(
            f"{count}{chosen}. The models use {listed(analysis.assessed.design.feature_names, 3)}."
        )

    def tables(self) -> list[TextTable]:
        """Return the selected rows, or all those listed if none is selected."""
        ids = self.model.ids
        selected = ids[np.isin(ids, self.session.selection)]
        return [rows_as_text(self.session.analysis, selected if len(selected) else ids)]

    def _cells_in_view(self) -> dict[tuple[int, int], DataCell]:
        table, model, size = self.table, self.model, self.table.viewport().size()
        rows = _span(table.rowAt(0), table.rowAt(size.height()), len(model.ids))
        columns = _span(table.columnAt(0), table.columnAt(size.width()), len(model.columns))
        return {place: model.cell(*place) for place in product(rows, columns)}

    def _filters(self) -> dict[str, str]:
        wrong = {key: f"Wrong in {MODELS[key].name}" for key in self.session.scene.models}
        return {"": "All rows", **wrong, "any": "Wrong in any model"}

    def _filter(self, index: int) -> None:
        self.session.set_tab(wrong_in=[*self._filters()][index])

    def _set_missing(self, index: int) -> None:
        choose_treatment(self.session, [*TREATMENTS][index])

    def _sort(self, section: int) -> None:
        """Ascending, descending, and then back to the file's order."""
        number = section + 1
        self.session.set_tab(
            sorted_by={number: -number, -number: 0}.get(
                self.session.scene.view.tabs.sorted_by, number
            )
        )

    def _offer_actions(self, position: QPoint) -> None:
        heading = self.table.horizontalHeader()
        section = heading.logicalIndexAt(position)
        if section >= 0 and (shown := self.model.columns[section]).kind in (
            "text",
            "value",
            "class",
        ):
            column_menu(self.session, self, shown.name).popup(heading.mapToGlobal(position))

    def _show_new_column(self, before: list[DataColumn]) -> None:
        names, formulas = {c.name for c in before}, self.session.scene.dataset.formulas
        for place, shown in enumerate(self.model.columns):
            if names and shown.name in formulas and shown.name not in names:
                index = self.model.index(max(self.table.rowAt(0), 0), place)
                self.table.doItemsLayout()
                self.table.scrollTo(index)

    def _fit_columns(self) -> None:
        for section in range(min(len(self.model.columns), 60)):
            self.table.resizeColumnToContents(section)
            self.table.setColumnWidth(section, min(self.table.columnWidth(section) + 12, 200))

    def _forget_selection(self) -> None:
        """Note that the table has dropped its selection, as it does when its columns change."""
        self._selected = None

    def _show_selection(self) -> None:
        selection, ids, shown = self.session.selection, self.model.ids, self._selected
        if isinstance(shown, tuple) and shown[0] is selection and np.array_equal(shown[1], ids):
            return
        self._selected = selection, ids
        flags = np.concatenate([[False], np.isin(ids, selection), [False]])
        edges, ranges = np.flatnonzero(flags[1:] != flags[:-1]).reshape(-1, 2), QItemSelection()
        for start, stop in edges[:_MOST_RANGES].tolist():
            ranges.select(
                self.model.index(start, 0), self.model.index(stop - 1, len(self.model.columns) - 1)
            )
        self.table.selectionModel().select(ranges, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        if len(edges) and not (isinstance(shown, tuple) and shown[0] is selection):
            # Later, when the table has laid out any new rows.
            QTimer.singleShot(0, self, partial(self._scroll_to, int(edges[0, 0])))

    def _scroll_to(self, row: int) -> None:
        self.table.doItemsLayout()
        self.table.scrollTo(self.model.index(row, max(self.table.columnAt(0), 0)))

    def _report_selection(self, *_: object) -> None:
        if not self._presenting:
            ids, ranges = self.model.ids, self.table.selectionModel().selection()
            parts = [
                ids[ranges.at(i).top() : ranges.at(i).bottom() + 1] for i in range(ranges.count())
            ]
            self.session.select(np.unique(np.concatenate([ids[:0], *parts])))
            self._selected = self.session.selection, ids


def _span(first: int, last: int, count: int) -> range:
    """Qt gives -1 for a place past the end."""
    return range(0) if first < 0 else range(first, count if last < 0 else last + 1)


def _button(action: QAction) -> QToolButton:
    button = QToolButton()
    button.setAccessibleName(action.iconText())
    button.setDefaultAction(action)
    button.setSizePolicy(QSizePolicy.Policy.MinimumExpanding, QSizePolicy.Policy.Fixed)
    return button
