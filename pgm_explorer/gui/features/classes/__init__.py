"""The classes and their priors."""

from functools import partial

from pgm_explorer.gui.features.classes.panel import ClassesPanel
from pgm_explorer.gui.features.classes.prior import RESET_TIP, reset_priors
from pgm_explorer.gui.window.commands import Command
from pgm_explorer.gui.window.shell import MainWindow


def install(window: MainWindow) -> None:
    session, classes = window.session, ClassesPanel(window.session)
    window.side.add_section("Classes", classes, order=0, corner=classes.corner)
    window.commands.add(
        Command(
            "add-class",
            "Edit",
            30,
            "&Add class",
            "Add a class and make it active",
            classes.add,
            ("N",),
        ),
        Command(
            "rename-class",
            "Edit",
            30,
            "Re&name class",
            "Rename the active class",
            classes.rename,
            ("F2",),
        ),
        Command(
            "recolour-class",
            "Edit",
            30,
            "Reco&lour class…",
            "Choose the active class's colour",
            classes.recolour,
        ),
        Command(
            "remove-class",
            "Edit",
            30,
            "Re&move class",
            "Remove the active class and all it holds",
            classes.remove,
        ),
    )
    for label in range(9):
        tip, activate = "Give new points this class", partial(session.activate_class, label)
        window.commands.add(
            Command(
                f"class-{label + 1}",
                "Edit/Active class",
                30,
                f"Class {label + 1}",
                tip,
                activate,
                (str(label + 1),),
                enabled=partial(lambda k: k < len(session.scene.classes), label),
            )
        )
    reset, set_by_hand = partial(reset_priors, session), lambda: session.scene.priors is not None
    window.commands.add(
        Command("reset-priors", "Edit", 30, "Reset priors", RESET_TIP, reset, enabled=set_by_hand)
    )
