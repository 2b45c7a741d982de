"""The export dialog's controls for a worksheet."""

from collections.abc import Callable

from PySide6.QtWidgets import QSpinBox, QWidget

from pgm_explorer.export.worksheets.exercises import QUESTIONS, offered_questions
from pgm_explorer.gui.widgets.basic import check_box, described, push_button
from pgm_explorer.gui.widgets.layouts import column, row
from pgm_explorer.scene.state import Scene


class SheetForm(QWidget):
    def __init__(self, scene: Scene, change: Callable[..., None]) -> None:
        """`change` takes fields of the `Slide`."""
        super().__init__()
        self._change, offered = change, offered_questions(scene)
        self._ticks = {
            key: check_box(QUESTIONS[key], "Ask this question", self._tick) for key in offered
        }
        for key, box in self._ticks.items():
            box.setChecked(key not in scene.slide.unasked)
        tip = "The same variant always has the same numbers"
        self._variant = described(QSpinBox(maximum=999_999, prefix="Variant "), "Variant", tip)
        self._variant.setSpecialValueText("The scene's own")
        self._variant.setValue(min(max(scene.slide.variant, 0), 999_999))
        self._variant.valueChanged.connect(lambda seed: change(variant=seed))
        tip = "Another exercise like this one, with small whole numbers and tidy answers"
        again = push_button("&New numbers", tip, self._variant.stepUp)
        self.setLayout(column(*self._ticks.values(), row((self._variant, 1), again), spacing=3))

    def _tick(self, _: bool) -> None:
        self._change(unasked=tuple(key for key, box in self._ticks.items() if not box.isChecked()))
