"""The controls for how a file is read."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QGridLayout, QSpinBox, QWidget

from pgm_explorer.gui.widgets.basic import ComboBox, described, fill
from pgm_explorer.tables.columns.missing_codes import code_text
from pgm_explorer.tables.options import ENCODINGS, MAX_ROWS, SEPARATORS, ReadOptions
from pgm_explorer.tables.table import Table

# For each field of `ReadOptions`: its label, its tooltip, and the names of its values.
_CHOICES: dict[str, tuple[str, str, Mapping[Any, str]]] = {
    "sheet": ("S&heet", "The sheet of the workbook that holds the table", {}),
    "encoding": ("&Encoding", "Change it if accented letters look wrong", ENCODINGS),
    "separator": ("&Separator", "The character between the cells of a row", SEPARATORS),
    "decimal": (
        "&Decimal mark",
        "With a point, 1,125 is over a thousand. With a comma it is a little over one",
        {"point": "point, as in 1,234.5", "comma": "comma, as in 1.234,5"},
    ),
    "header": (
        "First &row",
        "Whether the table begins with the names of its columns",
        {True: "names of columns", False: "data"},
    ),
}
_CODES_IN_A_ROW = 4


class ReadingForm(QWidget):
    """A form of reading options. Each list begins with "automatic", which shows the guess."""

    def __init__(self, options: ReadOptions, changed: Callable[[ReadOptions], object]) -> None:
        super().__init__()
        self._options, self._changed = options, changed
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._boxes: dict[str, QComboBox] = {}
        self._values: dict[str, list[Any]] = {}
        for field, (label, tip, _) in _CHOICES.items():
            box = ComboBox(label.replace("&", ""), tip, partial(self._chosen, field))
            self._boxes[field] = box
            self._form.addRow(label, box)
        self._line = described(QSpinBox(), "Starts at line", "The lines above this one are ignored")
        self._line.setRange(1, MAX_ROWS)
        self._line.setKeyboardTracking(False)
        self._line.valueChanged.connect(lambda line: self._change(first_line=line))
        self._form.addRow("Starts at &line", self._line)
        self._codes = QGridLayout()
        self._code_boxes: dict[float, QCheckBox] = {}
        self._form.addRow("Read as missing", self._codes)
        self._form.setRowVisible(self._codes, False)
        self._fill(options, ())
        self._form.setRowVisible(self._boxes["sheet"], False)

    def show_table(self, table: Table) -> None:
        read = table.options
        self._fill(read, table.sheets)
        # A workbook has no separator, and an ARFF file leaves nothing to guess but its encoding.
        for field in ("sheet", "encoding", "separator", "header"):
            self._form.setRowVisible(self._boxes[field], getattr(read, field) is not None)
        self._form.setRowVisible(self._line, read.first_line is not None)
        guessed = {code for column in table.columns for code in column.missing_codes}
        self._show_codes(sorted({*guessed, *self._options.not_missing}))

    def _show_codes(self, codes: list[float]) -> None:
        """Show a check box for each number that looks like a code for a missing value."""
        if codes != list(self._code_boxes):
            for box in self._code_boxes.values():
                self._codes.removeWidget(box)
                box.hide()
                box.deleteLater()
            self._code_boxes = {code: self._code_box(code) for code in codes}
            for place, box in enumerate(self._code_boxes.values()):
                self._codes.addWidget(box, *divmod(place, _CODES_IN_A_ROW))
        self._form.setRowVisible(self._codes, bool(codes))

    def _code_box(self, code: float) -> QCheckBox:
        text = code_text(code)
        tip = f"{text} looks like a code for a missing value. Clear this to keep it as a number"
        box = described(QCheckBox(text), f"Read {text} as missing", tip)
        box.setChecked(code not in self._options.not_missing)
        box.toggled.connect(partial(self._set_missing, code))
        return box

    def _set_missing(self, code: float, missing: bool) -> None:
        others = tuple(kept for kept in self._options.not_missing if kept != code)
        self._change(not_missing=others if missing else (*others, code))

    def _fill(self, read: ReadOptions, sheets: tuple[str, ...]) -> None:
        for field, (_, _, value_names) in _CHOICES.items():
            names = {sheet: sheet for sheet in sheets} if field == "sheet" else dict(value_names)
            used, chosen = getattr(read, field), getattr(self._options, field) is not None
            if used is not None:
                names.setdefault(used, str(used))
            guess = "automatic" if chosen or used is None else f"automatic: {names[used]}"
            values = self._values[field] = [None, *names]
            fill(self._boxes[field], [guess, *names.values()], values.index(used) if chosen else 0)
        self._line.blockSignals(True)
        self._line.setValue(read.first_line or 1)
        self._line.blockSignals(False)

    def _chosen(self, field: str, index: int) -> None:
        reset = {"first_line": None} if field == "sheet" else {}
        self._change(**{field: self._values[field][index]}, **reset)

    def _change(self, **changes: Any) -> None:
        options = replace(self._options, **changes)
        if options != self._options:
            self._options = options
            self._changed(options)
