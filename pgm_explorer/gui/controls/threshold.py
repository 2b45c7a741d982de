"""The controls for deciding between two classes, which points and documents share."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from pgm_explorer.base.formatting import probability, typed_number
from pgm_explorer.gui.controls.live import ClassBox
from pgm_explorer.gui.controls.sliders import SceneSlider
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import TextField, described, tool_button
from pgm_explorer.gui.widgets.layouts import column, row
from pgm_explorer.models.evaluation.decision import DecisionRule
from pgm_explorer.scene.state import Scene

RESET_THRESHOLD_TIP = "Reset the threshold to ½, which chooses the more probable class"
_TIP = "The positive class is chosen where its posterior is at least this value"


class ThresholdControls(QWidget):
    """A choice of the positive class, with a slider and a field for its threshold."""

    def __init__(
        self,
        session: Session,
        set_positive: Callable[[Scene, int], Scene],
        set_threshold: Callable[[Scene, float], Scene],
    ) -> None:
        super().__init__()

        def choose(label: int) -> None:
            session.edit("Change positive class", lambda scene: set_positive(scene, label))

        def change(threshold: float) -> None:
            session.edit("Change threshold", lambda scene: set_threshold(scene, threshold))

        def slide(scene: Scene, threshold: float) -> Scene:
            return set_threshold(scene, round(threshold, 2))

        self._positive = ClassBox(
            session, "Positive class", "The class to detect, such as spam", choose
        )
        slider = SceneSlider(session, "Change threshold", slide, (0.01, 0.99), 98)
        self._slider = described(slider, "Threshold", _TIP)
        self.field = TextField(
            "Typed threshold", _TIP, lambda text: change(typed_number(text) or 0)
        )
        self.field.setFixedWidth(self.fontMetrics().averageCharWidth() * 8)
        self._reset = tool_button("½", "Reset threshold", RESET_THRESHOLD_TIP, lambda: change(0.5))
        self.setLayout(
            column(
                row("Predict", (self._positive, 1)),
                row("at threshold", None, self.field, self._reset, spacing=2),
                self._slider,
                spacing=3,
            )
        )

    def present(self, rule: DecisionRule) -> None:
        self._positive.present(next(iter(rule.sides), None), sorted(rule.sides))
        self._slider.present(rule.threshold)
        self.field.present(probability(rule.threshold))
        self._reset.setEnabled(rule.threshold != 0.5)
