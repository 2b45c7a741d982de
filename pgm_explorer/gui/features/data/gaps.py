"""Choosing what is done about missing numbers, and about zeros that may stand for them."""

from pgm_explorer.base.formatting import listed
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.edits.errors import set_missing
from pgm_explorer.scene.edits.formulas import with_zeros_missing
from pgm_explorer.scene.pipeline.study import Missing
from pgm_explorer.scene.readouts.statements import ZEROS_ADVICE, zero_heaps
from pgm_explorer.scene.state import Scene

TREATMENTS: dict[Missing, tuple[str, str]] = {
    "skip": ("Skip rows with gaps", "Leave out each row that lacks one of the features"),
    "median": ("Fill gaps with the median", "Use the column's median over the training rows"),
    "marginal": (
        "Marginalise gaps",
        "Fit to the complete rows, and predict any other from the features that it has",
    ),
}


def choose_treatment(session: Session, missing: Missing) -> None:
    session.edit_slowly("Treat gaps", lambda scene, progress: set_missing(scene, missing, progress))


def offer_zeros(window: MainWindow, message: str) -> None:
    """Put a button beside the note on heaps of zeros, which treats them as missing."""
    if ZEROS_ADVICE not in message:
        return
    session = window.session
    names = zero_heaps(session.scene.dataset, session.scene.dataset.numeric_columns)

    def change(scene: Scene) -> Scene:
        for name in names:
            scene, _ = with_zeros_missing(scene, name)
        return scene

    def treat() -> None:
        if session.edit("Treat 0 as missing", change):
            window.panes.setFocus()  # the button had it, and is gone
            session.say(
                f"New columns replace {listed(names, 6)}, with 0 as missing.",
                "The Data tab sets what is done about the gaps.",
            )

    window.status.offer(
        "Treat 0 as missing", "Use copies of these columns in which 0 is missing", treat
    )
