"""Sampling points from the true Gaussians, which both Classes and Experiments offer."""

from pgm_explorer.base.formatting import counted
from pgm_explorer.base.progress import Progress
from pgm_explorer.gui.state.session import Session
from pgm_explorer.scene.state import Scene


def draw_points(session: Session, *, another: bool) -> None:
    """Replace the points with a sample from the truth. `another` moves on to the next seed."""
    from pgm_explorer.scene.edits.experiments import draw_from_truth, next_seed

    def with_sample(scene: Scene, _: Progress) -> Scene:
        return draw_from_truth(next_seed(scene, "sample_seed") if another else scene)

    before = session.scene.points
    session.edit_slowly("Draw from the truth", with_sample)
    if before.count and session.scene.points is not before:
        session.say(f"The sample replaced {counted(before.count, 'point')}. Undo brings them back.")
