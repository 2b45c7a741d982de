"""The import dialog: the guesses, a preview, and a summary of the result."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QProgressBar,
    QTableView,
    QWidget,
)

from pgm_explorer.base.progress import Progress
from pgm_explorer.gui.features.tables.preview import PreviewModel
from pgm_explorer.gui.features.tables.reading_form import ReadingForm
from pgm_explorer.gui.widgets.basic import ComboBox, described, fill, plain_label
from pgm_explorer.gui.widgets.layouts import column, row
from pgm_explorer.gui.widgets.tasks import Tasks
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.io.import_choice import Choice, ImportPreview, first_choice, import_preview
from pgm_explorer.scene.io.opening import Request
from pgm_explorer.tables.options import ReadOptions
from pgm_explorer.tables.selection import Selection
from pgm_explorer.tables.table import Table

_WORK = "Reading"
_SIZE = QSize(860, 580)
_USES = {
    "x": ("&x axis", "The column of numbers on the horizontal axis"),
    "y": ("&y axis", "The column of numbers on the vertical axis"),
    "label": ("&Class", "The column that gives each row its class"),
}


class ImportDialog(QDialog):
    """Calls `chosen` when the user presses Open. `table` is None if it has not been read yet."""

    def __init__(
        self,
        window: MainWindow,
        request: Request,
        table: Table | None,
        chosen: Callable[[Request, Table, Selection], object],
    ) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        name = "pasted cells" if isinstance(request.source, str) else request.source.name
        self.setWindowTitle(f"Import {name}")
        self._request, self._chosen = request, chosen
        self._theme = window.session.canvas.theme
        self._result: ImportPreview | None = None
        self._offered: dict[str, list[int | None]] = {}
        self.tasks = Tasks(self)
        self.tasks.refused.connect(self._refuse)
        self.tasks.changed.connect(self._show_progress)
        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self._show_progress)
        self._build()
        self.resize(self.screen().availableSize().boundedTo(_SIZE))
        self._read(table)

    def _build(self) -> None:
        self.question, self.summary = plain_label(wrap=True), plain_label(wrap=True)
        self._reading = ReadingForm(self._request.options, self._read_with)
        choosing = QWidget()
        columns = QFormLayout(choosing)
        columns.setContentsMargins(0, 0, 0, 0)
        self._boxes = {}
        for use, (label, tip) in _USES.items():
            self._boxes[use] = ComboBox(label.replace("&", ""), tip, partial(self._choose, use))
            columns.addRow(label, self._boxes[use])
        forms = QHBoxLayout()
        forms.setSpacing(28)
        forms.addWidget(self._reading, 1, Qt.AlignmentFlag.AlignTop)
        forms.addWidget(choosing, 1, Qt.AlignmentFlag.AlignTop)

        self.preview = PreviewModel(self._theme)
        self.preview.setParent(self)
        self._view = described(QTableView(), "Preview", "The first rows, by their line in the file")
        self._view.setModel(self.preview)
        self._view.setTabKeyNavigation(False)
        self._view.setWordWrap(False)
        self._view.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self._view.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self._view.horizontalHeader().setDefaultSectionSize(120)

        self._bar = described(QProgressBar(textVisible=False), "Progress", "Reading the table")
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Open | standard.Cancel)
        self.open_button = described(buttons.button(standard.Open), "Open", "Open it as shown")
        described(buttons.button(standard.Cancel), "Cancel", "Keep the scene that is open")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        parts = self.question, forms, (self._view, 1), self.summary, row(self._bar, (buttons, 1))
        self.setLayout(column(*parts, spacing=10, margins=(11, 11, 11, 11)))

    def done(self, result: int) -> None:
        ready = self._result.ready if self._result and not self.tasks.running else None
        if result and not ready:
            return
        self.tasks.stop()
        super().done(result)
        if result and ready:
            self._chosen(self._request, *ready)

    def _read_with(self, options: ReadOptions) -> None:
        self._request = replace(self._request, options=options)
        self._read(None)

    def _read(self, loaded: Table | None) -> None:
        request = self._request

        def work(progress: Progress) -> ImportPreview:
            table = loaded or request.read(progress)
            return import_preview(table, first_choice(table, request))

        self._result = None
        self.tasks.start(_WORK, work, self._show)

    def _choose(self, use: str, index: int) -> None:
        if self._result is None:
            return
        table, choice = self._result.table, self._result.choice
        choice = choice.with_column(use, self._offered[use][index])
        self._result = replace(self._result, choice=choice)
        self._request = choice.remembered(table, self._request)
        self.tasks.start(_WORK, lambda _: import_preview(table, choice), self._show)

    def _show(self, result: ImportPreview) -> None:
        self._result = result
        table, choice = result.table, result.choice
        self._reading.show_table(table)
        for use, box in self._boxes.items():
            offered = self._offered[use] = Choice.offered(table, use, getattr(choice, use))
            nothing = "none: every point is grey" if use == "label" else "none"
            names = [nothing if j is None else table.columns[j].name for j in offered]
            fill(box, names, offered.index(getattr(choice, use)))
        uses = {choice.x: "x axis", choice.y: "y axis", choice.label: "class"}
        self.preview.show(table, {j: use for j, use in uses.items() if j is not None})
        if len(table.columns) <= 60:  # measuring more columns would freeze the window
            self._view.resizeColumnsToContents()
            header = self._view.horizontalHeader()
            for j in range(header.count()):
                header.resizeSection(j, max(header.sectionSize(j) + 12, 90))
        self._say(result.question, refusal=not result.ready)
        self.summary.setText(result.summary)
        self._show_progress()

    def _refuse(self, message: str) -> None:
        self._result = None
        self.preview.show(None, {})
        self._say(message, refusal=True)
        self.summary.clear()
        self._show_progress()

    def _say(self, text: str, refusal: bool) -> None:
        colour = self._theme.refusal if refusal else self._theme.note
        self.question.setStyleSheet(f"QLabel {{ color: {colour}; }}")
        self.question.setText(text)
        self.question.setVisible(bool(text))

    def _show_progress(self) -> None:
        task = self.tasks.running.get(_WORK)
        # Quick work ends before the timer's first tick, and shows no bar.
        self._bar.setVisible(bool(task) and self._timer.isActive())
        if task is None:
            self._timer.stop()
        else:
            self._bar.setValue(round(100 * task.share))
            if not self._timer.isActive():
                self._timer.start()
        self.open_button.setEnabled(bool(not task and self._result and self._result.ready))
        for box in self._boxes.values():
            box.setEnabled(self._result is not None)
