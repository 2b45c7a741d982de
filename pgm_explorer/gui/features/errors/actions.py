"""What the Errors tab's buttons and menu entries do."""

from typing import Any

from pgm_explorer.gui.widgets.page_list import Pages
from pgm_explorer.gui.window.session import Session
from pgm_explorer.scene.edits.errors import set_test, set_threshold

ERRORS_PAGES: Pages = {
    "confusion": ("Confusion", "Which classes each model mixes up, its accuracy and log loss"),
    "roc": ("ROC", "For two classes: what each threshold gains and costs"),
    "columns": ("All columns", "What the models reach with the columns that are not plotted too"),
}
SHUFFLE_TIP = "Shuffle: draw other folds, or other held-out points"
RESET_THRESHOLD_TIP = "Reset the threshold to ½, which chooses the more probable class"


def reset_threshold(session: Session) -> None:
    session.edit("Reset threshold", lambda scene: set_threshold(scene, 0.5))


def shuffle(session: Session) -> None:
    session.edit_slowly(
        "Shuffle", lambda s, progress: set_test(s, progress, seed=s.errors.seed + 1)
    )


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
    settings = session.scene.errors
    if settings.test == "folds":
        return {"test": "folds", "folds": settings.usable_folds}
    if settings.test == "held_out":
        return {"test": "held_out", "held_out_share": settings.held_out_share}
    return {"test": "training"}


TESTS: tuple[dict[str, Any], ...] = (
    {"test": "training"},
    *({"test": "folds", "folds": folds} for folds in (5, 10)),
    *({"test": "held_out", "held_out_share": share} for share in (0.2, 0.3, 0.5)),
)
