"""The settings of the export dialog."""

from dataclasses import dataclass
from typing import Literal

ThemeName = Literal["light", "dark", "print"]
Animation = Literal["prior", "points", "morph"]


@dataclass(frozen=True)
class Slide:
    charts: tuple[str, ...] = ()  # keys of the table of charts; none leaves it to the workspace
    panes: tuple[str, ...] = ()  # keys of models; none takes those that the window shows
    width: int = 1920  # in pixels
    height: int = 1080
    theme: ThemeName = "light"
    transparent: bool = False
    text_size: int = 18  # in points
    title: str = ""
    captions: bool = True
    equations: bool = False
    steps: bool = False
    animation: Animation = "prior"
    swept_class: int = 0  # whose prior the animation sweeps
