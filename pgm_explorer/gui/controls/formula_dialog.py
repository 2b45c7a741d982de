"""The dialogs for a new column, the filter and the test rows. Each previews its formula."""

import html
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QFormLayout, QLabel, QLineEdit, QWidget

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted, isolated, listed, number
from pgm_explorer.base.progress import Progress
from pgm_explorer.formulas import FormulaError, quoted_name
from pgm_explorer.gui.controls.formula_field import FormulaField
from pgm_explorer.gui.state.session import Session, prepared
from pgm_explorer.gui.widgets.basic import described, plain_label, push_button
from pgm_explorer.gui.widgets.layouts import column, row
from pgm_explorer.gui.widgets.tasks import Tasks
from pgm_explorer.scene.data.computed import FormulaInputs, named_values
from pgm_explorer.scene.edits.formulas import set_column, set_filter, set_test_rows
from pgm_explorer.scene.state import Scene

_PAUSE_MS = 200


@dataclass(frozen=True)
class FormulaUse:
    """What a formula is for."""

    title: str
    prompt: str
    example: str  # {} stands for the name of a column
    apply: Callable[[Scene, str, str, Progress], Scene]  # it takes the name and the formula
    describe: Callable[[Scene, str], str]  # the scene that results, given the name


class FormulaDialog(QDialog):
    def __init__(
        self,
        session: Session,
        parent: QWidget,
        use: FormulaUse,
        formula: str,
        name: str | None = None,
    ) -> None:
        """Ask for a formula, and for a name too unless that is None."""
        super().__init__(parent)
        self.setWindowTitle(use.title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, self._use, self._tasks = session, use, Tasks(self)
        dataset = session.scene.dataset
        self.name = described(QLineEdit(name or ""), "Column name", "What the column is called")
        self.formula = FormulaField(dataset.names_in_file_order)
        self.formula.setText(formula)
        sample = dataset.variable_names[next(iter(dataset.numeric_columns), 0)]
        self.formula.setPlaceholderText(use.example.replace("{}", quoted_name(sample)))
        self.preview = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.preview.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.preview.setMinimumHeight(5 * self.fontMetrics().lineSpacing())
        form = QFormLayout()
        if name is not None:
            form.addRow("Name", self.name)
        form.addRow(use.prompt, self.formula)
        accept = push_button("OK", "Apply the formula", partial(self._try, True))
        hint = plain_label(
            "Use + − * / ^, == != < >, and, or, not, 'text', and functions such as ln and median.",
            muted=True,
        )
        buttons = row(None, push_button("Cancel", "Change nothing", self.reject), accept)
        self.setLayout(
            column(form, hint, (self.preview, 1), buttons, spacing=8, margins=(12, 12, 12, 12))
        )
        accept.setDefault(True)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(partial(self._try, False))
        for field in (self.name, self.formula):
            field.textChanged.connect(lambda: self._pause.start())
        self.formula.setFocus()
        self._pause.start(0)

    @property
    def settled(self) -> bool:
        return not (self._pause.isActive() or self._tasks.running)

    def done(self, result: int) -> None:
        self._pause.stop()
        self._tasks.stop()
        super().done(result)

    def _try(self, keep: bool) -> None:
        """Apply the formula on a worker. Show what results, and with `keep` make it the scene."""
        self._pause.stop()
        self._pause.setInterval(_PAUSE_MS)
        before, use = self._session.scene, self._use
        name, formula = " ".join(self.name.text().split()), self.formula.text()

        def work(progress: Progress) -> tuple[Scene, str] | InputError:
            try:
                after = prepared(use.apply(before, name, formula, progress))
            except InputError as error:
                return error
            return after, use.describe(after, name)

        def finish(result: tuple[Scene, str] | InputError) -> None:
            if isinstance(result, InputError):
                self._show_mistake(result, formula, quiet=not (keep or formula.strip()))
            elif keep:
                self.accept()
                if self._session.finish_edit(use.title, before, result[0]):
                    self._session.say(result[1])
            else:
                self.preview.setText(html.escape(result[1]))

        self._tasks.start("Formula", work, finish)

    def _show_mistake(self, error: InputError, formula: str, quiet: bool) -> None:
        red = self._session.canvas.theme.refusal
        lines = [f"<span style='color: {red}'>{html.escape(str(error))}</span>"]
        if isinstance(error, FormulaError) and error.start <= len(formula):
            before, wrong, after = (
                html.escape(part)
                for part in (
                    formula[: error.start][-40:],
                    formula[error.start : error.stop][:60] or "…",
                    formula[error.stop :][:40],
                )
            )
            marked = f"<u style='color: {red}; font-weight: bold'>{wrong}</u>"
            lines.insert(0, f"<span style='white-space: pre-wrap'>{before}{marked}{after}</span>")
        self.preview.setText("" if quiet else "<br>".join(lines))


def ask_for_column(session: Session, parent: QWidget, old: str | None = None) -> None:
    """Ask for a new column, or for another name and formula for the column `old`."""
    names = session.scene.dataset.names_in_file_order
    use = FormulaUse(
        "Edit column" if old else "New column",
        "Formula",
        "{} > median({})",
        lambda scene, name, formula, progress: set_column(scene, name, formula, old, progress),
        describe_column,
    )
    name = old or next(
        f"new{number}" for number in range(1, len(names) + 2) if f"new{number}" not in names
    )
    FormulaDialog(
        session, parent, use, session.scene.dataset.formulas.get(old or "", ""), name
    ).open()


def ask_for_filter(session: Session, parent: QWidget) -> None:
    use = FormulaUse(
        "Filter",
        "Keep the rows where",
        "{} > 0",
        lambda scene, _, formula, progress: set_filter(scene, formula, progress),
        lambda scene, _: (
            f"{_row_counts(scene)} The others stay in the table."
            if scene.dataset.row_filter
            else "With no filter, every row is used."
        ),
    )
    FormulaDialog(session, parent, use, session.scene.dataset.row_filter).open()


def ask_for_test_rows(session: Session, parent: QWidget) -> None:
    use = FormulaUse(
        "Test rows",
        "Test on the rows where",
        "{} > median({})",
        lambda scene, _, formula, progress: set_test_rows(scene, formula, progress),
        lambda scene, _: (
            _row_counts(scene)
            if scene.split.test_where
            else "With no formula, there is no test set."
        ),
    )
    FormulaDialog(session, parent, use, session.scene.split.test_where).open()


def describe_column(scene: Scene, name: str) -> str:
    values = FormulaInputs(scene.dataset, None)(name)
    assert values is not None
    named, numbers = named_values(values), values.numbers[~np.isnan(values.numbers)]
    missing = int((named[1] < 0).sum()) if named else len(values.numbers) - len(numbers)
    if missing == len(values.numbers):
        return f"{isolated(name)} is missing in every row."
    if named and (values.levels or len(named[0]) <= 4):
        counts = np.bincount(named[1][named[1] >= 0]).tolist()
        summary = listed(
            [
                f"{level} in {counted(count, 'row')}"
                for level, count in zip(named[0], counts, strict=True)
            ],
            6,
        )
    else:
        first = ", ".join(number(value, 4) for value in numbers[:3].tolist())
        summary = (
            f"{first} and so on, from {number(numbers.min(), 4)} to {number(numbers.max(), 4)}"
        )
    gaps = f" It is missing in {counted(missing, 'row')}." if missing else ""
    return f"{isolated(name)} is {summary}.{gaps}"


def _row_counts(scene: Scene) -> str:
    blocks, kept = scene.points.blocks, scene.points.kept_count
    tested = sum(int((block.kept & block.held_out).sum()) for block in blocks)
    total = counted(scene.points.count, "row")
    if not tested:
        return f"This keeps {kept:,} of the {total}."
    return f"Of the {total}, {kept - tested:,} are for training and {tested:,} for testing."
