"""The controls of EM."""

from functools import partial

from pgm_explorer.base.limits import MAX_COMPONENTS
from pgm_explorer.gui.controls.live import Live, NumberBox
from pgm_explorer.gui.features.experiments.em_player import EmPlayer, another_start, make_classes
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import ComboBox, fill, plain_label, push_button
from pgm_explorer.gui.widgets.layouts import column, row
from pgm_explorer.models.options import OPTIONS
from pgm_explorer.scene.edits.em import set_em
from pgm_explorer.scene.experiments.em import EmRun, em_class, em_run, em_step

_HINT = (
    "Drag a ring to move a component's start. The E step colours each point by the components' "
    "responsibilities, and the M step refits the ellipses to those colours. The Equations tab "
    "shows both steps with their numbers."
)
_NOT_FLAT = "EM shows in the flat view. Choose it under View."


class EmPage(Live):
    def __init__(self, session: Session, player: EmPlayer) -> None:
        super().__init__(session)
        self._player = player
        self._points = ComboBox(
            "Points for EM", "Run on every point, whatever its class, or on one class", self._choose
        )
        self._points.setMinimumContentsLength(10)
        option = OPTIONS["components"]
        self._components = NumberBox(
            session,
            "Number of components",
            "How many Gaussians to fit. A mixture's pane uses the same number",
            f"Change {option.name}",
            lambda scene, value: scene.with_options(components=value),
            (1, MAX_COMPONENTS),
        )
        self._another = push_button(
            "New start", "Start from points picked at random", partial(another_start, session)
        )
        self._classes = push_button(
            "Make the clusters classes",
            "Give each point the class of its most responsible component",
            partial(make_classes, session),
        )
        self._rewind = push_button("Rewind", "Go back to the start", player.rewind)
        self._back = push_button("Back", "Undo one step ([)", partial(player.step, -1))
        self._step = push_button("", "Take the next step (])", partial(player.step, 1), "Step")
        self._play = push_button("", "Play the steps, or pause (Shift+P)", player.toggle, "Play")
        self._finish = push_button("Finish", "Go to the last step", player.finish)
        self._hint = plain_label(muted=True, wrap=True)
        setup = row("Run on", self._points, "with M =", self._components, self._another, None)
        buttons = self._rewind, self._back, self._step, self._play, self._finish
        self.setLayout(column(setup, row(*buttons, None, self._classes), self._hint, None))

    def watched(self) -> object:
        scene = self.session.scene
        settings = em_class(scene), scene.class_names, scene.options.components, scene.shows_em
        return settings, self._player.playing, self._position()

    def refresh(self) -> None:
        scene, position = self.session.scene, self._position()
        label = em_class(scene)
        names = ["all points", *(f"class {name}" for name in scene.class_names)]
        fill(self._points, names, 0 if label is None else label + 1)
        self._components.present(scene.options.components)
        step, last = position if isinstance(position, tuple) else (0, 0)
        self._step.setText("M step" if step % 2 else "E step")
        self._play.setText("Pause" if self._player.playing else "Play")
        for button in (self._another, self._play, self._classes):
            button.setEnabled(last > 0)
        for button in (self._rewind, self._back):
            button.setEnabled(step > 0)
        for button in (self._step, self._finish):
            button.setEnabled(step < last)
        reason = position if isinstance(position, str) else ""
        self._hint.setText(reason or (_HINT if scene.shows_em else _NOT_FLAT))

    def _position(self) -> tuple[int, int] | str | None:
        """Return the present and last steps, or why there is no run, or None if it is pending."""
        run = em_run(self.session.analysis)
        return (em_step(self.session.scene, run), run.last_step) if isinstance(run, EmRun) else run

    def _choose(self, index: int) -> None:
        label = index - 1 if index else None
        self.session.edit(
            "Choose points for EM", lambda scene: set_em(scene, label=label, start=(), step=0)
        )
