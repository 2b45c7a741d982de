"""Choosing which models have a pane, and setting their options."""

from functools import partial

from pgm_explorer.gui.controls.options import has_option, options_of, set_option
from pgm_explorer.gui.features.models.headings import PaneHeadings, toggle_pane
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.options import OPTIONS, Option
from pgm_explorer.scene.edits.squares import (
    add_squares,
    can_add_squares,
    has_squares,
    remove_squares,
)


def install(window: MainWindow) -> None:
    session, points = window.session, window.shows_points
    headings = PaneHeadings(window)

    def has_pane(key: str) -> bool:
        return key in session.scene.models

    def is_on(option: Option) -> bool:
        return bool(getattr(session.scene.options, option.name))

    def switch(option: Option) -> None:
        set_option(session, option, not is_on(option))

    def can_switch(option: Option) -> bool:
        return points() and (is_on(option) or has_option(session.scene, option))

    def applies(option: Option) -> bool:
        return points() and any(
            option in options_of(session.scene, key) for key in session.scene.panes
        )

    def show_field(option: Option) -> None:
        scene = session.scene
        headings.open_menu(next(key for key in scene.panes if option in options_of(scene, key)))

    menu = window.commands.group("Models/Panes", 0, points)
    for key, model in MODELS.items():
        run = partial(toggle_pane, session, key)
        menu.add(f"model-{key}", model.name, model.about, run, checked=partial(has_pane, key))

    def switch_squares() -> None:
        edit = remove_squares if has_squares(session.scene) else add_squares
        session.edit_slowly("Change features", lambda scene, _: edit(scene))

    window.commands.group("Models", 11, lambda: points() and can_add_squares(session.scene)).add(
        "squares",
        "Add squares and product",
        "Fit the models to the plotted columns, their squares and their product, "
        "so that a linear model's boundary can bend",
        switch_squares,
        checked=lambda: has_squares(session.scene),
    )
    menu = window.commands.group("Models/Options", 10, points)
    for name, option in OPTIONS.items():
        if option.limits:
            run, enabled = partial(show_field, option), partial(applies, option)
            menu.add(name, f"{option.label}…", option.about, run, enabled=enabled)
        else:
            run, checked = partial(switch, option), partial(is_on, option)
            enabled = partial(can_switch, option)
            menu.add(name, option.label, option.about, run, enabled=enabled, checked=checked)
