"""The Examples menu."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pgm_explorer.gui.commands import Command
from pgm_explorer.gui.session import Session
from pgm_explorer.scene.examples import EXAMPLES, example

if TYPE_CHECKING:
    from pgm_explorer.gui.window import MainWindow


def install(window: MainWindow) -> None:
    for name, (title, _) in EXAMPLES.items():
        run = partial(_open, window.session, name)
        window.commands.add(
            Command(f"example-{name}", "Examples", 0, title, "Open this example", run)
        )


def _open(session: Session, name: str) -> None:
    session.edit("Open example", lambda _: example(name))
    session.say(session.scene.credit)
