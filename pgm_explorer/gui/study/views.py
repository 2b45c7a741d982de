"""The views that the two tabs offer, and what their buttons and menu entries do."""

from typing import Any

from pgm_explorer.figures.study.places import probe_position
from pgm_explorer.gui.controls import Pages
from pgm_explorer.gui.session import Session
from pgm_explorer.scene.study_edits import change_study, pin_probe, pinned_probe, set_test

PROBE_VIEWS: Pages = {
    "rule": ("Bayes' rule", "From priors and likelihoods to posteriors, at one point"),
    "slice": ("Slice", "The weighted densities and the posteriors along a line"),
}
ERRORS_VIEWS: Pages = {
    "confusion": ("Confusion", "Which classes each model mixes up, its accuracy and log loss"),
    "roc": ("ROC", "For two classes: what each threshold gains and costs"),
    "columns": ("All columns", "What the models reach with the columns that are not plotted too"),
}
PIN_TIP = "Keep the probe where it is, or let it follow the pointer again"
RESET_SLICE_TIP = "Run the line through the first two means again"
SHUFFLE_TIP = "Shuffle: draw other folds, or other held-out points"
RESET_THRESHOLD_TIP = "Reset the threshold to ½, which chooses the more probable class"


def look(session: Session, **changes: Any) -> None:
    """Change what a tab shows."""
    session.amend(change_study(session.scene, **changes))


def toggle_pin(session: Session) -> None:
    if pinned_probe(session.scene) is None:
        session.edit("Pin probe", lambda scene: pin_probe(scene, probe_position(session.analysis)))
    else:
        session.edit("Unpin probe", lambda scene: change_study(scene, probe=None))


def reset_slice(session: Session) -> None:
    session.edit("Reset slice", lambda scene: change_study(scene, slice_ends=None))


def reset_threshold(session: Session) -> None:
    session.edit("Reset threshold", lambda scene: change_study(scene, threshold=0.5))


def shuffle(session: Session) -> None:
    session.edit_slowly("Shuffle", lambda s, progress: set_test(s, progress, seed=s.study.seed + 1))


def choose_test(session: Session, changes: dict[str, Any]) -> None:
    session.edit_slowly("Change test", lambda scene, progress: set_test(scene, progress, **changes))


def test_name(changes: dict[str, Any]) -> str:
    if "folds" in changes:
        return f"{changes['folds']}-fold CV"
    if changes["test"] == "held_out":
        return f"Held-out {changes['held_out_share']:.0%}"
    return "Training points"


def present_test(session: Session) -> dict[str, Any]:
    """In the form of a row of `TESTS`."""
    study = session.scene.study
    if study.test == "folds":
        return {"test": "folds", "folds": study.usable_folds}
    if study.test == "held_out":
        return {"test": "held_out", "held_out_share": study.held_out_share}
    return {"test": "training"}


TESTS: tuple[dict[str, Any], ...] = (
    {"test": "training"},
    *({"test": "folds", "folds": folds} for folds in (5, 10)),
    *({"test": "held_out", "held_out_share": share} for share in (0.2, 0.3, 0.5)),
)
