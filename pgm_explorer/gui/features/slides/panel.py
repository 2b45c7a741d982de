"""The present slide's title, chart, steps and speaker notes."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QSizePolicy, QToolButton

from pgm_explorer.base.formatting import counted
from pgm_explorer.export.settings import as_slide, available_charts, builds_up, slide_title
from pgm_explorer.figures.catalogue import CHARTS
from pgm_explorer.figures.text_slide import MOST_LETTERS, MOST_LINES
from pgm_explorer.figures.views import VIEWS
from pgm_explorer.gui.controls.live import TYPESET_TIP, Live
from pgm_explorer.gui.widgets.basic import ComboBox, check_box, described, fill
from pgm_explorer.gui.widgets.layouts import column, row
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.edits.lecture import set_slide


class SlidePanel(Live):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.session)
        self._window, self._place, self._offered = window, -1, list[str]()
        self._title = described(QLineEdit(), "Slide title", "The heading of the slide")
        self._title.textEdited.connect(lambda text: self._change("title", text))
        self._typeset = check_box("$…$", TYPESET_TIP, partial(self._change, "typeset_title"))
        self._typeset.setAccessibleName("Typeset title")
        self._shows = ComboBox("Slide shows", "What the class sees", self._show)
        tip = "A clicker adds a layer or a line at a time, so that the class can predict it"
        self._steps = check_box("Build up in steps", tip, partial(self._change, "steps"))
        self._notes = described(
            QPlainTextEdit(tabChangesFocus=True),
            "Speaker notes",
            "They appear in the speaker view and in the exported deck",
        )
        self._notes.setPlaceholderText("Speaker notes")
        self._notes.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._notes.setFixedHeight(5 * self.fontMetrics().lineSpacing())
        self._notes.textChanged.connect(lambda: self._change("notes", self._notes.toPlainText()))
        tip = f"Up to {MOST_LINES} lines. Leave it empty for a slide that is only a title"
        self._text = described(QPlainTextEdit(tabChangesFocus=True), "Slide text", tip)
        self._text.setPlaceholderText("Lines of text, if any")
        self._text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._text.setFixedHeight(14 * self.fontMetrics().lineSpacing())
        self._text.textChanged.connect(self._type_text)
        self._preview = described(QToolButton(), "Preview the slide", "")
        self._preview.setDefaultAction(window.commands.actions["preview-slide"])
        title = row((self._title, 1), self._typeset)
        parts = title, self._text, self._shows, self._steps, self._notes, self._preview
        self.setLayout(column(*parts, spacing=3, margins=(4, 0, 0, 0)))

    def watched(self) -> object:
        scene = self.session.scene
        return (
            self.session.lecture.place,
            scene.slide,
            scene.models,
            scene.shown_as,
            available_charts(scene),
        )

    def refresh(self) -> None:
        scene, place = self.session.scene, self.session.lecture.place
        slide, charts = scene.slide, as_slide(scene).slide.charts
        if self._title.text() != slide.title:
            self._title.setText(slide.title)
            self._title.setCursorPosition(0)
        self._title.setPlaceholderText(slide_title(set_slide(as_slide(scene), title="")))
        self._typeset.setChecked(slide.typeset_title)
        self._offered = [key for key in available_charts(scene) if key not in VIEWS]
        names = [CHARTS[key].name for key in self._offered]
        if charts[1:]:  # as the export dialog has ticked them
            fill(self._shows, [*names, counted(len(charts), "chart")], len(names))
        else:
            fill(
                self._shows,
                names,
                self._offered.index(charts[0]) if charts[0] in self._offered else 0,
            )
        self._steps.setChecked(slide.steps)
        self._steps.setEnabled(any(map(builds_up, charts)))
        for box, text in ((self._notes, slide.notes), (self._text, slide.text)):
            if box.toPlainText() != text:
                with QSignalBlocker(box):
                    box.setPlainText(text)
        self._text.setVisible(scene.is_text)
        for widget in (self._shows, self._preview):
            widget.setVisible(not scene.is_text)
        if place != self._place:
            self._place = place
            if charts[0] not in ("variance", "learning-curves"):  # opening those is an edit
                self._open_tab(charts[0])

    def _change(self, name: str, value: object) -> None:
        gesture = (self, name) if isinstance(value, str) else None
        self.session.edit("Edit slide", lambda scene: set_slide(scene, **{name: value}), gesture)

    def _type_text(self) -> None:
        text = self._text.toPlainText()
        self._change("text", text)
        lines = [line for line in text.splitlines() if line.strip()]
        if len(lines) > MOST_LINES or any(len(line) > MOST_LETTERS for line in lines):
            self.session.refuse(
                f"A slide shows only {MOST_LINES} lines of {MOST_LETTERS} letters. "
                "Move the rest to another slide."
            )

    def _show(self, index: int) -> None:
        if index < len(self._offered):
            key = self._offered[index]
            self._change("charts", () if key == "panes" else (key,))
            self._open_tab(key)

    def _open_tab(self, chart: str) -> None:
        """Open the tab that has this chart, so that the window shows what the slide does."""
        commands, focus = self._window.commands, QApplication.focusWidget()
        key = self._window.chart_command(chart)
        if key and chart not in ("panes", "text", *VIEWS):
            commands.refresh()
            commands.actions[key].trigger()
            if focus:
                focus.setFocus()
