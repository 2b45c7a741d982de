"""The Vocabulary tab: every word's counts, probabilities and log-ratio."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLineEdit

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.formatting import counted, number
from pgm_explorer.figures.words.drawing import pair_colours, pair_names, short_name, signed, tint
from pgm_explorer.gui.controls.live import Live
from pgm_explorer.gui.features.words.controls import plain_table
from pgm_explorer.gui.features.words.documents import Index
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import described, plain_label
from pgm_explorer.gui.widgets.layouts import TAB_MARGINS, column, row
from pgm_explorer.scene.words.model import WordModel, word_model

_Role = Qt.ItemDataRole
_RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
_RATIO_COLUMN = 5


class _WordColumn(NamedTuple):
    title: str
    kind: Literal["word", "count", "theta", "ratio"]
    label: int = 0


class _VocabularyModel(QAbstractTableModel):
    """The vocabulary table. It sorts with numpy, and formats only the visible cells."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._model: WordModel | None = None
        self._columns: list[_WordColumn] = []
        self._matches: Integers = np.zeros(0, int)  # in alphabetical order
        self._shown = self._matches
        self._sorting = (_RATIO_COLUMN, Qt.SortOrder.DescendingOrder)
        self._thetas: dict[int, Floats] = {}

    def present(self, model: WordModel | None, matches: Integers) -> None:
        columns = self._columns_of(model) if model else []
        if resized := (len(matches), columns) != (len(self._matches), self._columns):
            self.beginResetModel()
        self._model, self._columns, self._matches, self._thetas = model, columns, matches, {}
        self._arrange()
        if resized:
            self.endResetModel()
        else:
            self._announce()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorting = (column, order)
        self._arrange()
        self._announce()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._shown)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self._columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self._columns):
            return None
        if role == _Role.TextAlignmentRole:
            return _RIGHT if section else int(Qt.AlignmentFlag.AlignVCenter)
        # The spaces leave room for the arrow that shows the order.
        return f"{self._columns[section].title}    " if role == _Role.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> Any:
        if role not in _ROLES or self._model is None:
            return None
        column, word = self._columns[index.column()], self._shown[index.row()]
        if column.kind == "word":
            return self._model.corpus.bags.vocabulary[word] if role == _Role.DisplayRole else None
        if role == _Role.TextAlignmentRole:
            return _RIGHT
        value = float(self._values(self._model, column)[word])
        if role == _Role.DisplayRole:
            return {"count": "{:,.0f}".format, "theta": number, "ratio": signed}[column.kind](value)
        scene, theme = self._session.scene, self._session.canvas.theme
        if column.kind != "ratio" or max(self._model.pair) >= len(scene.classes):
            return None
        return QColor(tint(value, pair_colours(scene, self._model, theme), theme))

    def _columns_of(self, model: WordModel) -> list[_WordColumn]:
        """List the columns, with the compared pair first so that its log-ratio is visible."""

        def described_by(labels: Sequence[int]) -> list[_WordColumn]:
            names = [(short_name(self._session.scene, k), k) for k in labels]
            counts = [_WordColumn(f"n in {name}", "count", k) for name, k in names]
            return counts + [_WordColumn(f"θ in {name}", "theta", k) for name, k in names]

        others = [c for k in model.present if k not in model.pair for c in described_by([k])]
        ratio = _WordColumn("log-ratio", "ratio")
        return [_WordColumn("word", "word"), *described_by(model.pair), ratio, *others]

    def _values(self, model: WordModel, column: _WordColumn) -> Floats:
        if column.kind == "ratio":
            return model.all_log_ratios
        if column.kind == "count":
            return model.fit.totals[column.label]
        if column.label not in self._thetas:
            self._thetas[column.label] = np.exp(model.fit.log_theta([column.label])[0])
        return self._thetas[column.label]

    def _arrange(self) -> None:
        section, order = self._sorting
        sign = -1 if order == Qt.SortOrder.DescendingOrder else 1
        if self._model is None or not 0 < section < len(self._columns):
            self._shown = self._matches[::sign]
            return
        values = self._values(self._model, self._columns[section])[self._matches]
        self._shown = self._matches[np.argsort(sign * values, kind="stable")]

    def _announce(self) -> None:
        last = self.index(self.rowCount() - 1, self.columnCount() - 1)
        if last.isValid():
            self.dataChanged.emit(self.index(0, 0), last)


_ROLES = {_Role.DisplayRole, _Role.TextAlignmentRole, _Role.BackgroundRole}


class VocabularyTab(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._words = _VocabularyModel(session)
        self.search = described(QLineEdit(), "Search words", "Show the words that hold this text")
        self.search.setPlaceholderText("Search")
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(self.refresh)
        self.summary = plain_label(wrap=True)
        self.table = plain_table("Vocabulary", "Click a heading to sort by it")
        self.table.setModel(self._words)
        header = self.table.horizontalHeader()
        header.setDefaultSectionSize(self.fontMetrics().averageCharWidth() * 20)
        header.setSortIndicator(_RATIO_COLUMN, Qt.SortOrder.DescendingOrder)
        self.table.setSortingEnabled(True)
        parts = (self.table, 7), (column(self.search, self.summary, None), 2)
        self.setLayout(row(*parts, spacing=12, margins=TAB_MARGINS))

    def watched(self) -> object:
        session = self.session
        return word_model(session.analysis), session.scene.classes, session.canvas.theme

    def refresh(self) -> None:
        analysis, wanted = self.session.analysis, self.search.text().strip().lower()
        if isinstance(model := word_model(analysis), str):
            self._words.present(None, np.zeros(0, int))
            self.summary.setText(model)
            return
        vocabulary = model.corpus.bags.vocabulary
        matches = analysis.cached(
            "found words",
            (model.corpus, wanted),
            lambda: np.flatnonzero([wanted in word for word in vocabulary]),
        )
        self._words.present(model, matches)
        self.summary.setText("\n".join(self._summary(model, len(matches) if wanted else None)))

    def _summary(self, model: WordModel, matches: int | None) -> list[str]:
        size, names = model.fit.vocabulary_size, pair_names(self.session.scene, model)
        unit, free, rule = "word", "K(V − 1)", "(words + λV)"
        if model.bernoulli:
            unit, free, rule = "document", "KV", "(documents + 2λ)"
        sizes = model.corpus.sizes if model.bernoulli else model.fit.lengths
        lengths = (int(sizes[k]) for k in model.pair)
        return [
            *([] if matches is None else [f"{counted(matches, 'word')} found"]),
            f"V = {counted(size, 'different word')}",
            *(f"{counted(n, unit)} in {name}" for n, name in zip(lengths, names, strict=True)),
            f"{free} = {counted(model.fit.parameters(len(model.present)), 'parameter')}",
            "",
            f"θ = (n + λ) / {rule}",
        ]
