import pytest

from pgm_explorer.gui.features.words import TABS
from pgm_explorer.scene.examples.words import tiny
from pgm_explorer.scene.state import Scene
from tests.corpora import hard_word_scenes
from tests.gui.features.words.helpers import winner


def test_the_layers_of_the_panes_are_not_on_offer(open_window):
    actions = open_window(tiny()).window.commands.actions
    layers = [key for key in actions if key.startswith(("layer-", "heatmap-", "ellipses-"))]
    assert layers and not any(actions[key].isEnabled() for key in layers)


def test_the_invitation_opens_an_example(open_window):
    app = open_window(Scene().with_view(workspace="words"))
    app.tick("Tiny example")
    assert winner(app) == "sport  55.9%"


@pytest.mark.parametrize("view", TABS)
def test_every_tab_copes_with_hard_scenes(open_window, view):
    app = open_window(tiny().with_tabs(words=view))
    for scene in hard_word_scenes().values():
        app.session.edit("Open", lambda _, scene=scene: scene.with_tabs(words=view))
        app.draw()
        assert app.window.size().toTuple() == (1280, 720)
        assert app.window.tabs.shown.title == TABS[view][0]


def test_the_hidden_message_takes_no_typing_before_there_are_documents(open_window):
    app = open_window()
    for key in ("workspace-words", "words-add", "bottom-panel"):
        app.run(key)
    app.keys("N")
    assert (app.scene.words.message, len(app.scene.classes)) == ("", 3)
