"""The side section that edits the active class's true Gaussian."""

from pgm_explorer.base.formatting import counted
from pgm_explorer.gui.controls.live import ClassBox, Live
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import push_button
from pgm_explorer.gui.widgets.layouts import column

GIVEN_TIP = "Define the classes by given parameters μ, Σ and π, with no points"


def give_parameters(session: Session) -> None:
    from pgm_explorer.scene.edits.experiments import start_given

    count = session.scene.points.count
    if session.edit("Given parameters", start_given) and count:
        session.say(f"The parameters replaced {counted(count, 'point')}. Undo brings them back.")


class GivenPanel(Live):
    def __init__(self, session: Session) -> None:
        from pgm_explorer.gui.features.classes.truth_editor import TruthEditor

        super().__init__(session)
        self._class = ClassBox(
            session, "True class", "The class to describe", session.activate_class
        )
        self._editor = TruthEditor(session)
        self._extend = push_button(
            "Give it a true Gaussian", "Give this class a true μ, Σ and π", self._extend_truth
        )
        self.setLayout(column(self._class, self._editor, self._extend, spacing=3))

    def watched(self) -> object:
        session = self.session
        classes = [(c.name, c.colour, c.marker, c.truth is None) for c in session.scene.classes]
        return classes, session.active_class, session.canvas.theme

    def refresh(self) -> None:
        label = self.session.active_class
        defined = self.session.scene.classes[label].truth is not None
        self._class.present(label)
        self._editor.setVisible(defined)
        self._extend.setVisible(not defined)

    def _extend_truth(self) -> None:
        from pgm_explorer.scene.edits.experiments import extend_truth

        label = self.session.active_class
        self.session.edit("Define truth", lambda scene: extend_truth(scene, label))
