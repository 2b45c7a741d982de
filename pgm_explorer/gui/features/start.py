"""The ways to start, which an empty canvas offers under its plots."""

from PySide6.QtWidgets import QMenu, QPushButton

from pgm_explorer.gui.widgets.basic import described, push_button
from pgm_explorer.gui.widgets.layouts import holder, row
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.pipeline.truth import is_given


def install(window: MainWindow) -> None:
    session, commands, view = window.session, window.commands, window.panes

    def command(text: str, key: str) -> QPushButton:
        return push_button(text, commands.table[key].tip, commands.actions[key].trigger)

    examples = described(QPushButton("Pick an example"), "Pick an example", "Open a prepared scene")
    examples.setMenu(menu := QMenu(examples, toolTipsVisible=True))
    menu.addActions(commands.menu("Examples").actions())
    buttons = command("Open a table…", "open"), examples, command("Type in Gaussians", "given")
    # The bar covers the captions, which are still blank, so the first click moves no plot.
    bar = holder(row(None, "Click in a plot to place points, or", *buttons, None, spacing=10))
    bar.setParent(view)

    def follow() -> None:
        scene = session.scene
        wanted = not (scene.points.count or session.scratch or is_given(scene.study))
        if not wanted and (focus := window.focusWidget()) and bar.isAncestorOf(focus):
            view.setFocus()
        bar.setVisible(wanted)
        height = 3 * bar.fontMetrics().height()
        bar.setGeometry(0, view.height() - height - 12, view.width(), height)

    session.changed.connect(follow)
    view.laid_out.connect(follow)
