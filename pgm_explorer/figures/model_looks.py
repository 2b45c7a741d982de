"""The colour, marker and dashes that tell models apart where several share a plot."""

from collections.abc import Sequence
from itertools import cycle

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Key
from pgm_explorer.figures.marks import Curves
from pgm_explorer.figures.symbols import Symbol
from pgm_explorer.figures.theme import Dashes
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.data.classes import MARKERS, ClassInfo

_DASHES: tuple[Dashes, ...] = (
    *((), (6, 3), (0.1, 2.2), (6, 2.6, 0.1, 2.6), (2, 2.2), (10, 3)),
    *((3.5, 1.8), (6, 2.4, 0.1, 2.4, 0.1, 2.4)),
)
# In the order of `MODELS`. All differ from the colours of the first three classes.
_MODEL_COLOURS = (
    *("#7b3fbf", "#d9480f", "#1098ad", "#c2558f", "#7d8a1e", "#8d5524"),
    *("#44546a", "#a61e4d"),
)


def model_symbol(key: str, size: float, canvas: Canvas) -> Symbol:
    """Return a model's marker, which is the same in every chart. `size` is in text sizes."""
    index = list(MODELS).index(key)
    # The models pose as classes so that a theme can adapt their colours, as to greys for print.
    looks = list(map(ClassInfo, MODELS, cycle(_MODEL_COLOURS), cycle(MARKERS)))
    return Symbol(looks[index].marker, size * canvas.text, canvas.theme.strong(looks)[index])


def model_key(key: str, canvas: Canvas, label: str = "") -> Key:
    """Return a legend key with the model's colour and dashes."""
    dashes = _DASHES[list(MODELS).index(key) % len(_DASHES)]
    colour = model_symbol(key, 1, canvas).fill
    return Key(label or MODELS[key].name, line=colour, dashes=dashes, in_window=True)


def model_curves(key: str, paths: Sequence[Floats], canvas: Canvas, role: str) -> Curves:
    look = model_key(key, canvas)
    return Curves(paths, str(look.line), 2.6 * canvas.stroke, look.dashes, role=role)
