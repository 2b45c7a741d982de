"""The controls of Ground truth."""

from PySide6.QtWidgets import QSizePolicy

from pgm_explorer.base.formatting import listed
from pgm_explorer.figures.plotting.text import elided
from pgm_explorer.gui.controls.live import Live
from pgm_explorer.gui.features.experiments.controls import SettingBox
from pgm_explorer.gui.state.sampling import draw_points
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import check_box, plain_label, push_button
from pgm_explorer.gui.widgets.layouts import column, holder, row
from pgm_explorer.scene.edits.experiments import configure, remove_truth, start_truth
from pgm_explorer.scene.pipeline.truth import has_truth, why_truth_inactive

_INVITATION = (
    "Say which Gaussians the classes really come from. Then the best possible boundary is known, "
    "and so is how often each fitted model errs on new points."
)
_HINT = (
    "Drag a true ellipse by its centre or by the end of an axis, or "
    "type its numbers under True Gaussians."
)


class TruthPage(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._size = SettingBox(session, "sample_size", "Sample size", "How many points to draw")
        self._seed = SettingBox(
            session, "sample_seed", "Sample seed", "The same seed gives the same points"
        )
        draw = push_button(
            "Draw sample",
            "Replace the points with N from the truth, using this seed",
            lambda: draw_points(session, another=False),
        )
        another = push_button(
            "Draw another",
            "Draw again with the next seed (Shift+G)",
            lambda: draw_points(session, another=True),
        )
        self._bayes = check_box(
            "Bayes boundary and true errors",
            "Show them in the panes, even after this experiment is closed",
            lambda on: session.edit(
                "Show Bayes boundary", lambda scene: configure(scene, bayes_boundary=on)
            ),
        )
        self._start = push_button(
            "",
            "Take each class's QDA fit as its truth, or a round Gaussian if it has too few points",
            lambda: session.edit("Define truth", start_truth),
            "Start the truth",
        )
        self._remove = push_button(
            "Remove the truth",
            "Forget the true Gaussians and keep the points",
            lambda: session.edit("Remove truth", remove_truth),
        )
        self._message = plain_label(muted=True, wrap=True)
        self._message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._drawing = holder(
            row("N", self._size, "Seed", self._seed, draw, another, self._bayes, None)
        )
        last = row(self._start, self._remove, None)
        self.setLayout(column(self._message, self._drawing, last, None))

    def watched(self) -> object:
        session, scene = self.session, self.session.scene
        classes = [(c.name, c.colour, c.marker, c.truth is None) for c in scene.classes]
        state = scene.experiment, classes, why_truth_inactive(scene.study)
        return *state, session.active_class, session.canvas, len(session.analysis.present)

    def refresh(self) -> None:
        scene = self.session.scene
        self._size.refresh()
        self._seed.refresh()
        self._bayes.setChecked(scene.experiment.bayes_boundary)
        self._drawing.setVisible(why_truth_inactive(scene.study) is None)
        self._remove.setVisible(has_truth(scene.study))
        source = "the current fit" if self.session.analysis.counts.any() else "round Gaussians"
        verb = "Start again" if has_truth(scene.study) else "Start"
        self._start.setText(f"{verb} from {source}")
        self._message.setText(self._advice())

    def _advice(self) -> str:
        scene = self.session.scene
        if not has_truth(scene.study):
            return _INVITATION
        outside = [elided(info.name, 1, 12) for info in scene.classes if info.truth is None]
        if outside and not why_truth_inactive(scene.study):
            return (
                f"No true Gaussian is set for {listed(outside, 4)}, so samples have no such points."
            )
        return why_truth_inactive(scene.study) or _HINT
