"""Tooltips for what the panes draw without a key: rings, means and the cards under them."""

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.canvas import Box
from pgm_explorer.figures.chart import Figure
from pgm_explorer.figures.marks import Dots, Text
from pgm_explorer.figures.plotting.grid import CARD

_MARKS = {
    "means": "A large marker is the mean of its class.",
    "rings": "A ring marks a point that this model misclassifies.",
}
_LETTERS = {
    "K": "K is the number of classes.",
    "d": "d is the number of numeric features.",
    "L": "L is the number of levels of a category.",
    "M": "M is the number of Gaussians in each class.",
}
_PATTERN = (
    "Each grid is one class's covariance matrix Σ. A solid entry is a parameter, = repeats "
    "another entry, and 0 is fixed at zero."
)
_REACH = 10  # pixels


def pane_tip(figure: Figure, pixel: Floats) -> str:
    for plot in figure.plots:
        if plot.box.holds(*pixel):
            roles = {
                mark.role
                for mark in plot.marks
                if isinstance(mark, Dots)
                and mark.role in _MARKS
                and (np.hypot(*(mark.positions + plot.box[:2] - pixel).T) <= _REACH).any()
            }
            return " ".join(tip for role, tip in _MARKS.items() if role in roles)
    return _card_tip(figure, pixel)


def _card_tip(figure: Figure, pixel: Floats) -> str:
    em, texts = figure.canvas.text, [mark for mark in figure.frames if isinstance(mark, Text)]
    for count in (text for text in texts if text.role == "count"):
        card = Box(count.x, count.y - 0.85 * em, figure.plots[0].box.width, CARD * em)
        if card.holds(*pixel):
            words = [text.text for text in texts if card.holds(text.x + 1, text.y)]
            formula = "".join(word for word in words if "K" in word)
            sentences = [tip for letter, tip in _LETTERS.items() if letter in formula]
            return " ".join([*sentences, _PATTERN] if "Σ" in words else sentences)
    return ""
