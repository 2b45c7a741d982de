"""The actions behind the Errors tab's buttons and menu entries."""

from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QFileDialog

from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.page_list import Pages
from pgm_explorer.gui.window.dialogs import TABLE_PATTERNS
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.edits.errors import set_test, set_threshold, without_test_set
from pgm_explorer.scene.io.opening import Opened
from pgm_explorer.tables.options import GUESS

ERRORS_PAGES: Pages = {
    "confusion": ("Confusion", "Which classes each model mixes up, its accuracy and log loss"),
    "rates": ("Rates", "Sensitivity, specificity and precision, beside a baseline"),
    "roc": ("ROC", "For two classes: true against false positive rate, at each threshold"),
    "thresholds": ("Thresholds", "For two classes: the error rates against the threshold"),
    "pooling": ("Flexibility", "Training and test error against k, M or the blend's pooling"),
    "columns": ("All columns", "The accuracy when the models also use the unplotted columns"),
}
SHUFFLE_TIP = "Shuffle: draw other folds, or other held-out points"
TESTS: tuple[dict[str, Any], ...] = (
    {"test": "training"},
    *({"test": "folds", "folds": folds} for folds in (5, 10)),
    *({"test": "held_out", "held_out_share": share} for share in (0.2, 0.3, 0.5)),
    {"test": "loo"},
)


def reset_threshold(session: Session) -> None:
    session.edit("Reset threshold", lambda scene: set_threshold(scene, 0.5))


def swap_positive(session: Session) -> None:
    other = session.analysis.sides[-1]
    session.edit("Change positive class", lambda scene: scene.with_decision(positive=other))


def shuffle(session: Session) -> None:
    session.edit_slowly("Shuffle", lambda s, progress: set_test(s, progress, seed=s.split.seed + 1))


def choose_test(session: Session, changes: dict[str, Any]) -> None:
    session.edit_slowly("Change test", lambda scene, progress: set_test(scene, progress, **changes))


def test_name(changes: dict[str, Any], test_set: str = "") -> str:
    """Name a test, in words that can follow "tested on"."""
    if "folds" in changes:
        return f"{changes['folds']} folds (cross-validation)"
    if "held_out_share" in changes:
        return f"a held-out {changes['held_out_share']:.0%} of the rows"
    names = {"loo": "each row, left out in turn", "held_out": f"the test set ({test_set})"}
    return names.get(changes["test"], "the training rows")


def current_test(session: Session) -> dict[str, Any]:
    """Return the scene's test, in the form of an entry of `TESTS`."""
    settings = session.scene.split
    if settings.test == "folds":
        return {"test": "folds", "folds": settings.folds}
    if settings.test == "held_out" and not settings.test_set:
        return {"test": "held_out", "held_out_share": settings.held_out_share}
    return {"test": settings.test}


def drop_test_set(session: Session) -> None:
    session.edit_slowly("Remove test set", lambda scene, _: without_test_set(scene))


def test_on_rows(session: Session, column: str, value: str) -> None:
    from pgm_explorer.scene.io.held_out import hold_out_where

    session.edit_slowly(
        "Choose test rows",
        lambda scene, progress: hold_out_where(scene, [(column, value)], progress),
    )


def ask_for_test_file(window: MainWindow) -> None:
    source, filters = window.document.source, f"Tables ({TABLE_PATTERNS});;All files (*)"
    if name := QFileDialog.getOpenFileName(
        window, "Test file", str(source.parent if source else ""), filters
    )[0]:
        open_test_file(window.session, Path(name))


def open_test_file(session: Session, path: Path) -> None:
    from pgm_explorer.scene.io.matching import with_test_file

    before = session.scene

    def finish(opened: Opened) -> None:
        if session.finish_edit("Add test file", before, opened.scene):
            session.file_read.emit(path)
            session.say(*opened.notes)

    session.tasks.start(
        "Reading the test file",
        lambda progress: with_test_file(before, path, GUESS, progress),
        finish,
    )
