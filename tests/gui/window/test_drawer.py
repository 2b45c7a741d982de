import pytest

from pgm_explorer.scene.examples import example
from pgm_explorer.scene.lecture import Lecture


@pytest.mark.parametrize(
    ("start", "command", "tab"), [(0, "last-slide", "Vocabulary"), (1, "first-slide", None)]
)
def test_a_presentation_that_ends_in_the_other_workspace_leaves_its_tabs_as_they_were(
    open_window, start, command, tab
):
    app = open_window(Lecture((example("three-classes"), example("words-tiny"))).at(start))
    for key in ("present", command, "present"):
        app.run(key)
    assert getattr(app.window.tabs.shown, "title", None) == tab
