"""Pictures from a script or a notebook. Qt and matplotlib are imported only when called for."""

from __future__ import annotations

import os
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pgm_explorer.base.errors import InputError

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from pgm_explorer.scene.io.api_arguments import FeatureNames

Models = Sequence[str] | str | None


def plot(
    X: Any,
    y: Any = None,
    *more: Any,
    models: Models = None,
    features: FeatureNames = None,
    title: str = "",
    theme: str = "light",
    ax: Axes | None = None,
) -> Figure:
    """Draw `plot(X, y)`, `plot(model)` or `plot(model, X, y)`, and return the matplotlib figure.

    `X` is (N, d) or a data frame, and `y` holds the labels or names a column. `models` are keys
    such as "lda", and `features` one or two columns, by name or by index from 0. With `ax`, one
    model is drawn into those axes, in the data's coordinates.
    """
    from pgm_explorer.export.notebook import draw_into, notebook_figure
    from pgm_explorer.scene.io.api_arguments import scene_of_call

    scene = scene_of_call(_given(X, y, *more), models, features, title, theme)
    if not (ax is None or hasattr(ax, "transData")):
        raise InputError("ax= takes one matplotlib Axes, such as axes[0].")
    if ax is not None and models is not None and len(scene.models) > 1:
        raise InputError("One ax holds one model. Name just one in models=.")
    figure, notes = notebook_figure(scene) if ax is None else draw_into(ax, scene)
    _warn(notes)
    return figure


def show(
    X: Any,
    y: Any = None,
    *more: Any,
    models: Models = None,
    features: FeatureNames = None,
    title: str = "",
    theme: str = "light",
) -> None:
    """Open the window on what `plot` would draw. Given a model with X and y, it refits that model.

    A script waits here until the window is closed. IPython, or a running Qt program, carries on.
    """
    from pgm_explorer.gui.display import require_display
    from pgm_explorer.scene.io.api_arguments import scene_of_call

    scene = scene_of_call(_given(X, y, *more), models, features, title, theme)
    require_display()
    from pgm_explorer.gui.app import show_window

    show_window(scene.with_study(supplied=None), dark=theme == "dark")


def save_figure(
    X: Any,
    y: Any = None,
    path: Any = None,
    *more: Any,
    models: Models = None,
    features: FeatureNames = None,
    title: str = "",
    theme: str = "light",
) -> None:
    """Write what `plot` would draw as a slide. It needs no display.

    The path is the last positional argument, and its extension chooses the format.
    """
    from pgm_explorer.export.files import export_scene
    from pgm_explorer.scene.io.api_arguments import scene_of_call

    *subject, path = _given(X, y, path, *more)
    if not (subject and isinstance(path, str | os.PathLike)):
        raise InputError("The last argument is the path to write to.")
    scene = scene_of_call(subject, models, features, title, theme)
    _warn(export_scene(scene, Path(path)))


def _given(first: Any, *others: Any) -> list[Any]:
    return [first, *(argument for argument in others if argument is not None)]


def _warn(notes: Sequence[str]) -> None:
    for note in notes:
        warnings.warn(note, stacklevel=3)
