from pgm_explorer.scene.examples import example


def test_a_control_that_hides_passes_the_focus_to_its_neighbour(open_window):
    app = open_window(example("three-classes"))
    app.run("show-surface")
    app.control("Back to flat").setFocus()
    app.window.focusNextChild()
    following = app.window.focusWidget()
    app.control("Back to flat").setFocus()
    app.keys("Space")
    assert app.scene.shown_as == "flat" and app.window.focusWidget() is following
