"""The controls for deciding between two classes: which is positive, the threshold and the costs."""

from functools import partial

from pgm_explorer.base.formatting import typed_number
from pgm_explorer.gui.controls.live import Live
from pgm_explorer.gui.controls.threshold import ThresholdControls
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import TextField
from pgm_explorer.gui.widgets.layouts import column, row
from pgm_explorer.scene.edits.errors import set_costs, set_threshold


class DecisionControls(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._threshold = ThresholdControls(
            session, lambda scene, label: scene.with_decision(positive=label), set_threshold
        )
        self._costs = [
            TextField(
                f"Cost of a false {kind}",
                f"What a false {kind} costs. The two costs set the threshold",
                partial(self._type_cost, place),
            )
            for place, kind in enumerate(("positive", "negative"))
        ]
        for field in self._costs:
            field.setFixedWidth(self.fontMetrics().averageCharWidth() * 8)
        self.setLayout(
            column(
                self._threshold,
                row("Cost FP", self._costs[0], None, "FN", self._costs[1], spacing=3),
                spacing=3,
            )
        )

    def watched(self) -> object:
        session, entries = (
            self.session,
            [field.entries for field in (self._threshold.field, *self._costs)],
        )
        return (
            session.scene.decision,
            session.scene.classes,
            session.analysis.sides,
            session.canvas.theme,
            entries,
        )

    def refresh(self) -> None:
        analysis, costs = self.session.analysis, self.session.scene.decision.costs
        self._threshold.present(analysis.rule)
        for place, field in enumerate(self._costs):
            field.present(f"{costs[place]:g}" if costs else "")

    def _type_cost(self, place: int, text: str) -> None:
        """The other cost is 1 until it is typed."""
        costs = list(self.session.scene.decision.costs or (1.0, 1.0))
        costs[place] = typed_number(text) or 0
        self.session.edit("Change costs", lambda scene: set_costs(scene, *costs))
