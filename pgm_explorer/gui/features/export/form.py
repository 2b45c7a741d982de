"""The controls of the export dialog."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
    QWidget,
)

from pgm_explorer.export import settings
from pgm_explorer.export.animations import ANIMATIONS, swept_class
from pgm_explorer.export.settings import as_slide, builds_up
from pgm_explorer.export.worksheets.exercises import QUESTIONS, first_variant, offered_questions
from pgm_explorer.export.worksheets.series import MOST_VARIANTS, variant_numbers
from pgm_explorer.figures.catalogue import CHARTS
from pgm_explorer.gui.controls.live import TYPESET_TIP
from pgm_explorer.gui.widgets.basic import ComboBox, Lazy, check_box, described, push_button
from pgm_explorer.gui.widgets.layouts import column, holder, row
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.lecture import LOOK, set_captions, set_slide, with_one_look
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.settings import Slide
from pgm_explorer.scene.state import Scene

KINDS = {
    "png": "PNG picture",
    "svg": "SVG drawing",
    "pdf": "PDF pages",
    "pptx": "PowerPoint deck",
    "gif": "GIF animation",
    "tex": "LaTeX or Beamer",
    "html": "Interactive web page",
}
_SHEETS = {
    "slides": "Slides",
    "both": "Worksheet and answer key",
    "questions": "Worksheet: the questions",
    "answers": "Worksheet: the answer key",
}
_SHAPES = {
    (1920, 1080): "16:9",
    (1440, 1080): "4:3",
    (960, 1080): "Half a slide",
    (1080, 1080): "Square",
    None: "Custom",
}
_THEMES = {"light": "Light", "dark": "Dark", "print": "Print (greyscale)"}
_SWITCHES = {
    "steps": ("Build up in steps", "A page for each layer of the panes, or each line of equations"),
    "captions": ("Captions", "The counts and the accuracy under each plot"),
    "equations": ("Equations", "Each model's equation under its pane"),
    "transparent": ("Transparent", "Leave the page's background out"),
}


class SlideForm(QWidget):
    changed = Signal()

    def __init__(self, lecture: Lecture, kind: str, sheet: str | None = None) -> None:
        super().__init__()
        scene, self._lecture = lecture.scene, lecture
        self.whole = len(lecture.scenes) > 1
        self.all_captions: bool | None = None  # None until they are switched for every slide
        makes = (
            {"lecture": "The whole lecture", **_SHEETS, "slides": "This slide"}
            if self.whole
            else _SHEETS
        )
        first = sheet or ("lecture" if self.whole else scene.slide.sheet)
        scene = as_slide(scene) if self.whole else scene
        # A scene that names its charts has settings of its own, even if all are the defaults.
        slide = replace(scene.slide, charts=tuple(settings.chosen_charts(scene)))
        self.scene, self.kind = replace(scene, slide=slide), kind if kind in KINDS else "png"
        self._form = form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow("&Make", _choice("Make", "What to export", makes, first, self._choose_content))
        self._kinds = _choice("Format", "The kind of file", KINDS, self.kind, self._choose_format)
        form.addRow("&Format", self._kinds)
        self._questions = Lazy(lambda: _SheetForm(self.scene, self._set))
        form.addRow("Questions", self._questions)
        self._add_animation(slide)
        self._add_contents()
        self._add_look(slide)
        self._choose_content(first)

    def _add_animation(self, slide: Slide) -> None:
        self._animation = _choice(
            "Animation", "What moves", ANIMATIONS, slide.animation, self._setter("animation")
        )
        present = Analysis(self.scene).present.tolist()
        names = {k: self.scene.classes[k].name for k in present}
        self._swept = _choice(
            "Class",
            "Whose prior sweeps",
            names,
            swept_class(self.scene),
            self._setter("swept_class"),
        )
        self._form.addRow("&Animation", self._animation)
        self._form.addRow("C&lass", self._swept)

    def _add_contents(self) -> None:
        self._charts = described(QListWidget(), "Charts", "Each is a page, a slide or a file")
        for key in settings.available_charts(self.scene):
            item = QListWidgetItem(CHARTS[key].name, self._charts)
            item.setData(Qt.ItemDataRole.UserRole, key)
            chosen = key in self.scene.slide.charts
            item.setCheckState(Qt.CheckState.Checked if chosen else Qt.CheckState.Unchecked)
        self._charts.setMinimumHeight(70)
        self._charts.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._charts.itemChanged.connect(self._tick_chart)
        self._form.addRow("&Charts", self._charts)
        self._panes = {
            key: check_box(model.name, model.about, self._tick_pane)
            for key, model in MODELS.items()
        }
        for key in settings.chosen_panes(self.scene):
            self._panes[key].setChecked(True)
        self._pane_row = _in_two_columns(list(self._panes.values()))
        self._form.addRow("Panes", self._pane_row)

    def _add_look(self, slide: Slide) -> None:
        form = self._form
        title = described(QLineEdit(slide.title), "Title", "The heading of the first chart")
        title.setPlaceholderText("optional")
        title.textEdited.connect(partial(self._set_look, "title"))
        self._title_field = title
        typeset = check_box("$…$", TYPESET_TIP, self._setter("typeset_title"))
        typeset.setChecked(slide.typeset_title)
        self._typeset = typeset
        self._title = holder(row((title, 1), typeset))
        form.addRow("Title", self._title)

        size = (slide.width, slide.height)
        self._shape = _choice(
            "Shape",
            "The page's proportions",
            _SHAPES,
            size if size in _SHAPES else None,
            self._reshape,
        )
        form.addRow("&Shape", self._shape)
        self._sides = [
            _spin(name.capitalize(), "In pixels", settings.SIDES, value, self._setter(name))
            for name, value in zip(("width", "height"), size, strict=True)
        ]
        self._pixels = QWidget()
        self._pixels.setLayout(row((self._sides[0], 1), "×", (self._sides[1], 1)))
        form.addRow("Pixels", self._pixels)

        set_theme = partial(self._set_look, "theme")
        self._theme = _choice("Theme", "The page's colours", _THEMES, slide.theme, set_theme)
        form.addRow("T&heme", self._theme)
        tip = "18 points can be read from the back of a hall"
        text = _spin(
            "Text size", tip, settings.TEXT_SIZES, slide.text_size, self._setter("text_size")
        )
        text.setSuffix(" pt")
        form.addRow("Te&xt size", text)
        self._text = text
        self._switches = {
            name: check_box(label, tip, self._setter(name))
            for name, (label, tip) in _SWITCHES.items()
        }
        for name, box in self._switches.items():
            box.setChecked(getattr(slide, name))
        self._switch_row = _in_two_columns(list(self._switches.values()))
        form.addRow(self._switch_row)
        tip = "The counts and the accuracy under the plots of every slide, also when presenting"
        self._all_captions = check_box("Captions on all slides", tip, self._switch_all_captions)
        form.addRow(self._all_captions)

    def _setter(self, name: str) -> Callable[[Any], None]:
        return lambda value: self._set(**{name: value})

    def _set(self, **changes: Any) -> None:
        self.scene = replace(self.scene, slide=replace(self.scene.slide, **changes))
        self._refresh()
        self.changed.emit()

    def _set_look(self, name: str, value: str) -> None:
        """Set the title or theme of the slide or of the worksheet, whichever is being made."""
        self._set(**{name if self.scene.slide.sheet == "slides" else f"sheet_{name}": value})

    def _switch_all_captions(self, shown: bool) -> None:
        self.all_captions, self._lecture = shown, set_captions(self._lecture, shown)
        self._switches["captions"].setChecked(shown)
        self._set(captions=shown)

    @property
    def content(self) -> Lecture:
        """The content to export. A whole lecture takes only its look and captions from the form."""
        if not self.whole:
            return Lecture((self.scene,))
        look = {name: getattr(self.scene.slide, name) for name in LOOK}
        return with_one_look(self._lecture.with_scene(set_slide(self._lecture.scene, **look)))

    def _choose_content(self, what: str) -> None:
        self.whole = what == "lecture"
        sheet = "slides" if self.whole else what
        offered = set(KINDS if sheet == "slides" else settings.SHEET_FORMATS)
        if self.whole:
            offered.remove("gif")
        self.kind = self.kind if self.kind in offered else "pdf"
        self._kinds.setCurrentIndex([*KINDS].index(self.kind))
        if isinstance(items := self._kinds.model(), QStandardItemModel):
            for place, kind in enumerate(KINDS):
                items.item(place).setEnabled(kind in offered)
        variant = self.scene.slide.variant
        if sheet != "slides" and self._questions.content is None:
            variant = variant or first_variant(self.scene)
        self._set(sheet=sheet, variant=variant)
        title, theme = settings.title_and_theme(self.scene.slide)
        self._title_field.setText(title)
        self._theme.setCurrentIndex([*_THEMES].index(theme))

    def _choose_format(self, kind: str) -> None:
        self.kind = kind
        # Someone who picks a GIF wants it to move, even if the last deck was built up in steps.
        if kind == "gif":
            self._switches["steps"].setChecked(False)
        self._set(steps=self._switches["steps"].isChecked())

    def _reshape(self, size: tuple[int, int] | None) -> None:
        for side, value in zip(self._sides, size or (), strict=False):
            side.setValue(value)
        self._refresh()

    def _tick_chart(self, changed: QListWidgetItem) -> None:
        items = map(self._charts.item, range(self._charts.count()))
        ticked = [item for item in items if item.checkState() == Qt.CheckState.Checked]
        if ticked:
            self._set(charts=tuple(item.data(Qt.ItemDataRole.UserRole) for item in ticked))
        else:
            changed.setCheckState(Qt.CheckState.Checked)  # at least one chart must stay ticked

    def _tick_pane(self, _: bool) -> None:
        ticked = tuple(key for key, box in self._panes.items() if box.isChecked())
        if ticked:
            # The window's own choice is not stored, so that the slide goes on following it.
            self._set(panes=() if {*ticked} == {*self.scene.panes} else ticked)
        else:
            self._panes[settings.chosen_panes(self.scene)[0]].setChecked(True)

    def _refresh(self) -> None:
        """Show and enable only the controls that affect this export."""
        slide, show = self.scene.slide, self._form.setRowVisible
        film = settings.is_film(self.scene, self.kind)
        slides = slide.sheet == "slides"
        single_slide = slides and not self.whole
        panes = single_slide and (film or "panes" in slide.charts)
        show(self._questions, not slides)
        show(self._shape, slides)
        show(self._text, slides)
        show(self._switch_row, single_slide)
        show(self._all_captions, self.whole)
        _show_shared(self._all_captions, {scene.slide.captions for scene in self._lecture.scenes})
        show(self._title, not self.whole)
        self._typeset.setVisible(slides)
        show(self._animation, film)
        show(self._swept, film and slide.animation == "prior")
        show(self._charts, single_slide and not film)
        show(self._pane_row, panes and not (film and slide.animation == "morph"))
        show(self._pixels, slides and self._shape.currentIndex() == len(_SHAPES) - 1)
        self._switches["steps"].setEnabled(film or any(map(builds_up, slide.charts)))
        self._switches["equations"].setEnabled(panes)
        self._switches["transparent"].setEnabled(self.kind != "gif")


class _SheetForm(QWidget):
    """The controls for a worksheet's questions and variants."""

    def __init__(self, scene: Scene, change: Callable[..., None]) -> None:
        """Build the controls. They call `change` with fields of `Slide` as keyword arguments."""
        super().__init__()
        self._change, self._offered = change, cache(partial(offered_questions, scene))
        self._ticks = {
            key: check_box(name, "Ask this question", self._tick) for key, name in QUESTIONS.items()
        }
        for key, box in self._ticks.items():
            box.setChecked(key not in scene.slide.unasked)
        numbers = variant_numbers(scene.slide)
        tip = "The same variant always has the same numbers"
        self._variant = _spin("Variant", tip, (0, 999_999), numbers[0], self._number)
        self._variant.setPrefix("Variant ")
        tip = "How many numbered variants to write, each in its own file"
        self._count = _spin("Variants", tip, (1, MOST_VARIANTS), len(numbers), self._number)
        tip = "Another exercise like this one, with small whole numbers and tidy answers"
        again = push_button("&New numbers", tip, self._variant.stepUp)
        variant, count = row((self._variant, 1), again), row("How many", (self._count, 1))
        self.setLayout(column(*self._ticks.values(), variant, count, spacing=3))
        self._refresh()

    def _tick(self, _: bool) -> None:
        self._change(unasked=tuple(key for key, box in self._ticks.items() if not box.isChecked()))

    def _number(self, _: int) -> None:
        self._refresh()
        self._change(variant=self._variant.value(), variant_count=self._count.value())

    def _refresh(self) -> None:
        several = self._count.value() > 1
        self._variant.setMinimum(int(several))  # the scene's own sheet has no number
        self._variant.setSpecialValueText("" if several else "This scene")
        offered = self._offered(self._variant.value() > 0)
        for key, box in self._ticks.items():
            box.setVisible(key in offered)


def _show_shared(box: QCheckBox, values: set[bool]) -> None:
    """Show a setting of several slides, as half ticked while they differ."""
    box.setTristate(len(values) > 1)
    if len(values) > 1:
        box.setCheckState(Qt.CheckState.PartiallyChecked)
    else:
        box.setChecked(True in values)


def _choice(
    name: str,
    tip: str,
    options: Mapping[Any, str],
    current: object,
    chosen: Callable[[Any], object],
) -> QComboBox:
    keys = list(options)
    box = ComboBox(name, tip, lambda index: chosen(keys[index]))
    box.addItems(list(options.values()))
    box.setCurrentIndex(keys.index(current) if current in keys else 0)
    return box


def _spin(
    name: str, tip: str, limits: tuple[int, int], value: int, changed: Callable[[int], object]
) -> QSpinBox:
    box = described(QSpinBox(), name, tip)
    box.setRange(*limits)
    box.setValue(min(max(value, limits[0]), limits[1]))
    box.valueChanged.connect(changed)
    return box


def _in_two_columns(boxes: list[QCheckBox]) -> QWidget:
    widget = QWidget()
    grid = QGridLayout(widget)
    grid.setContentsMargins(0, 2, 0, 2)
    for index, box in enumerate(boxes):
        grid.addWidget(box, *divmod(index, 2))
    return widget
