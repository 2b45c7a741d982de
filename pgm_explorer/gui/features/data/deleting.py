"""Deleting rows and columns, and saying what that means for the other slides."""

from collections.abc import Sequence

from pgm_explorer.base.formatting import isolated, listed
from pgm_explorer.gui.state.session import Session, prepared
from pgm_explorer.scene.edits.lecture import delete_shared_column, other_slides_with_rows
from pgm_explorer.scene.edits.rows import delete_rows
from pgm_explorer.scene.lecture import Lecture

_DELETE_COLUMN = "Delete column"


def delete_selected_rows(session: Session) -> None:
    ids = session.selection
    places = other_slides_with_rows(session.lecture, ids)
    session.edit_slowly(
        "Delete rows",
        lambda scene, progress: delete_rows(scene, ids, progress),
        message=f"The deleted rows are still on {_slides(places)}." if places else "",
    )
    session.select(ids[:0])


def delete_column_everywhere(session: Session, name: str) -> None:
    before = session.lecture

    def finish(after: Lecture) -> None:
        if not session.lecture.same_work(before):
            session.refuse(f"{_DELETE_COLUMN} was dropped, because the slides have changed.")
            return
        session.edit_lecture(_DELETE_COLUMN, lambda lecture: after.at(lecture.place))
        places = [k for k, scene in enumerate(after.scenes) if scene is not before.scenes[k]]
        if len(places) > 1:
            session.say(f"Deleted {isolated(name)} from {_slides(places)}.")

    session.tasks.start(
        _DELETE_COLUMN,
        lambda progress: prepared(delete_shared_column(before, name, progress)),
        finish,
    )


def _slides(places: Sequence[int]) -> str:
    numbers = listed([str(place + 1) for place in places], 12)
    return f"slide {numbers}" if len(places) == 1 else f"slides {numbers}"
