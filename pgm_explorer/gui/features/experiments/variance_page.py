"""The controls of Variance, beside the errors of its fits."""

from pgm_explorer.figures.experiments.variance import variance_chart
from pgm_explorer.gui.controls.figure_view import FigureView
from pgm_explorer.gui.controls.live import Live
from pgm_explorer.gui.features.experiments.controls import SIDE_WIDTH, SettingBox
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import plain_label, push_button
from pgm_explorer.gui.widgets.layouts import beside, column, holder, row
from pgm_explorer.scene.edits.experiments import next_seed
from pgm_explorer.scene.experiments.truth import bayes_error
from pgm_explorer.scene.experiments.variance import SAMPLES, refits, why_no_refits
from pgm_explorer.scene.pipeline.truth import true_model

_FRESH = (
    f"Each model is fitted to {SAMPLES} fresh samples from the truth. "
    "With a lower N the boundaries vary more."
)
_BOOTSTRAP = (
    f"With no ground truth, each model is fitted to {SAMPLES} bootstrap samples: "
    "the points, drawn with replacement."
)


class VarianceView(FigureView):
    def watched(self) -> object:
        """Return the refits. They stay pending throughout a drag, so the chart is drawn once."""
        analysis = self.session.analysis
        model_refits = [refits(analysis, key) for key in analysis.scene.models]
        truth = all(model_refits) and true_model(analysis.scene.study)
        return (
            why_no_refits(analysis),
            all(model_refits) and model_refits,
            truth and bayes_error(analysis, truth),
        )


class VariancePage(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._size = SettingBox(session, "sample_size", "Sample size", "Points in each sample")
        self._seed = SettingBox(session, "seed", "Seed", "The same seed gives the same samples")
        again = push_button(
            "Again", "Use the next seed", lambda: session.edit("Sample again", next_seed)
        )
        self._source = plain_label(muted=True, wrap=True)
        self._sizing = holder(row("N", self._size, None))
        side = column(self._sizing, row("Seed", self._seed, again, None), self._source, None)
        self.setLayout(
            beside(side, VarianceView(session, variance_chart, "Variance of the fits"), SIDE_WIDTH)
        )

    def watched(self) -> object:
        return self.session.scene.experiment, true_model(self.session.scene.study) is None

    def refresh(self) -> None:
        has_truth = true_model(self.session.scene.study) is not None
        self._size.refresh()
        self._seed.refresh()
        self._sizing.setVisible(has_truth)
        self._source.setText(_FRESH if has_truth else _BOOTSTRAP)
