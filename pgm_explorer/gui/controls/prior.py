"""The slim slider under a class's name, which sets its prior."""

from pgm_explorer.base.formatting import isolated
from pgm_explorer.figures.theme import Theme
from pgm_explorer.gui.controls.sliders import LabelledSlider
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import described
from pgm_explorer.scene.edits.classes import set_prior, set_priors
from pgm_explorer.scene.pipeline.truth import is_given
from pgm_explorer.scene.state import Scene

_SHEET = """
QSlider::groove {{ height: 3px; border-radius: 1px; background: {faint}; }}
QSlider::sub-page {{ border-radius: 1px; background: {colour}; }}
QSlider::handle {{
    width: 7px; margin: -4px 0; border: 2px solid {colour}; border-radius: 5px; background: {paper};
}}
QSlider::handle:hover, QSlider::handle:focus {{ background: {colour}; }}
QSlider::sub-page:disabled {{ background: {faint}; }}
QSlider::handle:disabled {{ border-color: {faint}; }}
"""
RESET_TIP = "Let each prior follow its class's share of the data again"


def class_sizes(session: Session) -> list[int]:
    """Return each Nₖ in the current workspace: training points, or documents."""
    if session.scene.view.workspace == "words":
        return [len(info.documents) for info in session.scene.classes]
    return list(session.analysis.training.statistics.counts.tolist())


def reset_priors(session: Session) -> None:
    session.edit("Reset priors", lambda scene: set_priors(scene, None))


class PriorRow(LabelledSlider):
    def __init__(self, session: Session, label: int) -> None:
        def change(scene: Scene, prior: float) -> Scene:
            if is_given(scene.study) and scene.view.workspace == "points":
                from pgm_explorer.scene.edits.experiments import set_true_prior

                return set_true_prior(set_priors(scene, None), label, prior)
            return set_prior(scene, label, prior, class_sizes(session))

        super().__init__(
            session, "Prior", "", "Change prior", change, text=_text, caption="", prefix="πP"
        )
        self.setContentsMargins(26, 0, 8, 3)
        self.setFixedHeight(self.fontMetrics().height() + 3)

        self._session = session

    def present(self, value: float, text: str | None = None) -> None:
        super().present(value, self._session.scene.prior_symbol[0] + _text(value)[1:])

    def set_class(self, name: str, colour: str, theme: Theme) -> None:
        tip = (
            f"The prior of {isolated(name)}. It is Nₖ/N until you set it; the others share the rest"
        )
        described(self.slider, f"Prior of {name}", tip)
        self.readout.setAccessibleName(f"Typed prior of {name}")
        colours = {"colour": colour, "faint": theme.faint, "paper": theme.background}
        if (sheet := _SHEET.format(**colours)) != self.slider.styleSheet():
            self.slider.setStyleSheet(sheet)


def _text(prior: float) -> str:
    """Format a prior so that only an exact 0 or 1 reads as 0.00 or 1.00."""
    if 0 < prior < 0.005:
        return "π <.01"
    return "π >.99" if 0.995 <= prior < 1 else f"π {prior:.2f}"
