"""What this package adds to the model panes."""

from pgm_explorer.figures.overlays import Overlay

OVERLAYS: tuple[Overlay, ...] = ()
