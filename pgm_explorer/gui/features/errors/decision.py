"""The controls for deciding between two classes: which is positive, the threshold and the costs."""

from functools import partial

from pgm_explorer.base.formatting import probability, typed_number
from pgm_explorer.gui.features.errors.actions import RESET_THRESHOLD_TIP, reset_threshold
from pgm_explorer.gui.widgets.basic import TextField, described, tool_button
from pgm_explorer.gui.widgets.layouts import column, row
from pgm_explorer.gui.window.controls import ClassBox, Live
from pgm_explorer.gui.window.session import Session
from pgm_explorer.gui.window.sliders import SceneSlider
from pgm_explorer.scene.edits.errors import set_costs, set_errors, set_threshold


class DecisionControls(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._positive = ClassBox(
            session, "Positive class", "The class that is being looked for", self._choose
        )
        tip = "The positive class is chosen where its posterior is at least this"
        self._slider = described(
            SceneSlider(
                session,
                "Change threshold",
                lambda s, value: set_threshold(s, round(value, 2)),
                (0.01, 0.99),
                98,
            ),
            "Threshold",
            f"{tip}. The boundary follows",
        )
        self._typed = TextField("Typed threshold", tip, self._type_threshold)
        self._reset = tool_button(
            "½", "Reset threshold", RESET_THRESHOLD_TIP, lambda: reset_threshold(session)
        )
        self._costs = [
            TextField(
                f"Cost of a false {kind}",
                f"What a false {kind} costs. The two costs set the threshold",
                partial(self._type_cost, place),
            )
            for place, kind in enumerate(("positive", "negative"))
        ]
        for field in (self._typed, *self._costs):
            field.setFixedWidth(self.fontMetrics().averageCharWidth() * 8)
        self.setLayout(
            column(
                row("Positive", (self._positive, 1)),
                row("Threshold", None, self._typed, self._reset, spacing=2),
                self._slider,
                row("Cost FP", self._costs[0], None, "FN", self._costs[1], spacing=3),
                spacing=3,
            )
        )

    def watched(self) -> object:
        session, entries = self.session, [field.entries for field in (self._typed, *self._costs)]
        return (
            session.scene.errors,
            session.scene.classes,
            session.analysis.sides,
            session.canvas.theme,
            entries,
        )

    def refresh(self) -> None:
        analysis, costs = self.session.analysis, self.session.scene.errors.costs
        self._positive.present(next(iter(analysis.sides), None), analysis.present.tolist())
        self._slider.present(analysis.rule.threshold)
        self._typed.present(probability(analysis.rule.threshold))
        self._reset.setEnabled(bool(analysis.bias.any()))
        for place, field in enumerate(self._costs):
            field.present(f"{costs[place]:g}" if costs else "")

    def _choose(self, label: int) -> None:
        self.session.edit("Change positive class", lambda scene: set_errors(scene, positive=label))

    def _type_threshold(self, text: str) -> None:
        self.session.edit("Change threshold", lambda s: set_threshold(s, typed_number(text) or 0))

    def _type_cost(self, place: int, text: str) -> None:
        """The other cost is 1 until it is typed."""
        costs = list(self.session.scene.errors.costs or (1.0, 1.0))
        costs[place] = typed_number(text) or 0
        self.session.edit("Change costs", lambda scene: set_costs(scene, *costs))
