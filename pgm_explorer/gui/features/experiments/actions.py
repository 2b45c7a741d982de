"""Actions shared by the menu and the tab. Start-up loads this, so the maths is imported late."""

from pgm_explorer.gui.state.session import Session
from pgm_explorer.scene.view import ExperimentKind

# The name, purpose and shortcuts of each experiment.
KINDS: dict[ExperimentKind, tuple[str, str, tuple[str, ...]]] = {
    "none": ("No experiment", "Close the experiment", ()),
    "sample": (
        "Sample",
        "Draw new points from the fitted models, to see what they assume",
        ("G",),
    ),
    "truth": ("Ground truth", "Set the true Gaussians, and compare each fit with the best", ()),
    "variance": ("Variance", "See how far each boundary moves from one sample to the next", ()),
    "curves": ("Learning curves", "Measure each model's test error as the data grow", ()),
    "em": ("EM", "Fit a mixture step by step, from a start that you choose", ()),
}


def choose(session: Session, kind: ExperimentKind) -> None:
    label = "Close experiment" if kind == "none" else f"Open {KINDS[kind][0]}"
    session.edit(label, lambda s: s.with_view(experiment=kind))
    if kind == "em":
        session.set_tab(equations="em")


def draw_sample(session: Session) -> None:
    """Open Sample, or draw again if it is open."""
    from pgm_explorer.scene.edits.experiments import next_seed

    if session.scene.view.experiment == "sample":
        session.edit("Sample again", next_seed)
    else:
        choose(session, "sample")


def keep_as_data(session: Session) -> None:
    from pgm_explorer.scene.edits.experiments import keep_sample

    session.edit_slowly("Keep ghosts", lambda scene, _: keep_sample(scene))
