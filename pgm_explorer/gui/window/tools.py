"""Tools, which turn a mouse press in a pane into a gesture."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.canvas import Viewport
from pgm_explorer.figures.chart import Figure
from pgm_explorer.gui.state.session import Session
from pgm_explorer.scene.state import Scene


@dataclass(frozen=True, eq=False)
class Pointer:
    pixel: Floats  # from the plot's top left corner
    viewport: Viewport
    model: str
    figure: Figure  # in which the plot lies
    shift: bool = False
    chart: str = ""  # on a slide's preview, the key of its chart. The plot is then the whole page

    @property
    def position(self) -> Floats:
        """The position in data coordinates, clipped to the plot."""
        size = (self.viewport.width, self.viewport.height)
        return self.viewport.to_data(self.pixel.clip(0, size))

    def distances(self, positions: Floats) -> Floats:
        return np.hypot(*(self.viewport.to_pixels(positions) - self.pixel).T)


class Gesture:
    """The handler of one press, drag and release. All its edits make one undo step."""

    outline: Floats | None = None  # a path that the panes draw during the gesture

    def __init__(self, session: Session, start: Pointer) -> None:
        self.session, self.start, self.before = session, start, session.scene

    def move(self, pointer: Pointer) -> None:
        pass

    def release(self, pointer: Pointer) -> None:
        pass

    def edit(self, label: str, change: Callable[[Scene], Scene]) -> None:
        self.session.edit(label, change, gesture=self)


@dataclass(frozen=True)
class Tool:
    key: str
    name: str
    shortcut: str
    hint: str  # {} stands for the active class
    press: Callable[[Session, Pointer], Gesture]
    right_click: Callable[[Session, Pointer], None] | None = None  # None deletes a point
    brush: bool = False  # the cursor shows the brush's circle
