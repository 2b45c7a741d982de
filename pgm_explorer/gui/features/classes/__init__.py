"""The classes and their priors."""

from functools import partial

from pgm_explorer.gui.controls.prior import RESET_TIP, reset_priors
from pgm_explorer.gui.features.classes.given import GIVEN_TIP, GivenPanel, give_parameters
from pgm_explorer.gui.features.classes.panel import ClassesPanel
from pgm_explorer.gui.widgets.basic import Lazy
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.pipeline.truth import is_given, why_truth_inactive


def install(window: MainWindow) -> None:
    session, classes = window.session, ClassesPanel(window.session)
    section = window.side.add_section(
        "Classes",
        classes,
        order=0,
        corner=classes.add_button,
        shown=lambda: not session.scene.is_text,
    )

    def has_parameters() -> bool:
        scene = session.scene
        wanted = (
            not scene.points.count
            or scene.view.experiment == "truth"
            or scene.experiment.bayes_boundary
        )
        return window.shows_points() and wanted and why_truth_inactive(scene.study) is None

    given = Lazy(lambda: GivenPanel(session))
    gaussians = window.side.add_section("True Gaussians", given, order=1, shown=has_parameters)

    def type_gaussians() -> None:
        give_parameters(session)
        window.side.reveal(gaussians)

    def show_priors() -> None:
        window.side.reveal(section)
        classes.priors.unfold()
        window.focus_control(f"Prior of {session.scene.classes[session.active_class].name}")

    window.commands.group("Models", 20).add(
        "given",
        "Type in &Gaussians",
        GIVEN_TIP,
        type_gaussians,
        enabled=lambda: window.shows_points() and not is_given(session.scene.study),
    )
    menu = window.commands.group("Edit/Classes", 20)
    menu.add("add-class", "&Add class", "Add a class and make it active", classes.add, "N")
    menu.add("rename-class", "Re&name class", "Rename the active class", classes.rename, "F2")
    menu.add(
        "recolour-class", "Reco&lour class…", "Choose the active class's colour", classes.recolour
    )
    menu.add(
        "remove-class", "Re&move class", "Remove the active class and all it holds", classes.remove
    )
    menu = window.commands.group("Edit/Classes/Active class", 20)
    for label in range(9):
        tip, activate = "Give new points this class", partial(session.activate_class, label)
        menu.add(
            f"class-{label + 1}",
            f"Class {label + 1}",
            tip,
            activate,
            str(label + 1),
            enabled=partial(lambda k: k < len(session.scene.classes), label),
        )
    tip = "Show a slider for each class's prior probability"
    window.commands.group("Models/Options", 20).add("priors", "Set the priors", tip, show_priors)
    menu = window.commands.group("Models/Options", 20, lambda: session.scene.priors is not None)
    menu.add("reset-priors", "Reset priors", RESET_TIP, partial(reset_priors, session))
