"""The settings beside the errors: threshold, costs, reject level and covariance estimate."""

from functools import partial

from pgm_explorer.base.formatting import probability, typed_number
from pgm_explorer.gui.controls.live import Live
from pgm_explorer.gui.controls.options import has_option, set_option
from pgm_explorer.gui.controls.threshold import ThresholdControls
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import Disclosure, TextField, link_button, plain_label
from pgm_explorer.gui.widgets.layouts import column, holder, row
from pgm_explorer.models.options import OPTIONS
from pgm_explorer.scene.edits.errors import set_costs, set_reject, set_threshold


class DecisionControls(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._threshold = ThresholdControls(
            session, lambda scene, label: scene.with_decision(positive=label), set_threshold
        )
        kinds = "false positive", "false negative"
        self._costs = [
            TextField(
                f"Cost of a {kind}",
                f"What a {kind} costs. The two costs set the threshold",
                partial(self._type_cost, place),
            )
            for place, kind in enumerate(kinds)
        ]
        tip = "No class is chosen where the largest posterior is below this"
        self._reject = TextField("Reject level", tip, self._type_reject)
        self._reject.setPlaceholderText("off")
        for field in (*self._costs, self._reject):
            field.setFixedWidth(self.fontMetrics().averageCharWidth() * 7)
        rows = (
            row(f"A {kind} costs", None, field)
            for kind, field in zip(kinds, self._costs, strict=True)
        )
        self._cost_rows = holder(column(*rows, spacing=2))
        body = holder(column(self._cost_rows, row("Reject below", None, self._reject), spacing=2))
        tip = "Weigh the two kinds of error, or leave doubtful rows without a class"
        self._more = Disclosure("Costs and rejection", tip, body)
        self.setLayout(column(self._threshold, self._more, spacing=3))

    def watched(self) -> object:
        session, scene = self.session, self.session.scene
        entries = [field.entries for field in (self._threshold.field, self._reject, *self._costs)]
        return scene.decision, scene.classes, session.analysis.sides, session.canvas.theme, entries

    def refresh(self) -> None:
        rule, costs = self.session.analysis.rule, self.session.scene.decision.costs
        for widget in (self._threshold, self._cost_rows):
            widget.setVisible(len(rule.sides) == 2)
        self._threshold.present(rule)
        for place, field in enumerate(self._costs):
            field.present(f"{costs[place]:g}" if costs else "")
        self._reject.present(probability(rule.reject) if rule.reject else "")
        self._more.hold_open(bool(costs or rule.reject))

    def _type_cost(self, place: int, text: str) -> None:
        costs = list(self.session.scene.decision.costs or (1.0, 1.0))
        costs[place] = typed_number(text) or 0
        self.session.edit("Change costs", lambda scene: set_costs(scene, *costs))

    def _type_reject(self, text: str) -> None:
        level = typed_number(text.strip() or "0")
        self.session.edit(
            "Change reject level", lambda scene: set_reject(scene, -1 if level is None else level)
        )


class EstimateSwitch(Live):
    """Says how the covariances are estimated, since that can move a count off a textbook's."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        option = OPTIONS["unbiased"]
        self._statement = plain_label(muted=True)
        self._statement.setContentsMargins(7, 0, 0, 0)
        self._switch = link_button(
            "Covariance estimate",
            option.about,
            lambda: set_option(session, option, not session.scene.options.unbiased),
        )
        self.setLayout(column(self._statement, self._switch, spacing=0))

    def watched(self) -> tuple[bool, bool]:
        scene = self.session.scene
        applies = has_option(scene, OPTIONS["unbiased"]) and not self.session.analysis.given
        return applies, scene.options.unbiased

    def refresh(self) -> None:
        applies, unbiased = self.watched()
        estimate = "unbiased estimate" if unbiased else "maximum likelihood"
        self._statement.setText(f"Σ: {estimate}")
        self._switch.setText("Use maximum likelihood" if unbiased else "Use unbiased, as in ISLR")
        for widget in (self._statement, self._switch):
            widget.setVisible(applies)
