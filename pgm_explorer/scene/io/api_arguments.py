"""A scene from the arguments of `plot`, `show` and `save_figure`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from numbers import Integral
from typing import Any, cast, get_args

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted, listed
from pgm_explorer.base.limits import MAX_CLASSES
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.classifier import Classifier
from pgm_explorer.models.estimators import described_fit
from pgm_explorer.models.families.gaussian import GaussianFit
from pgm_explorer.models.families.logistic import LogisticFit
from pgm_explorer.models.fit import Fit
from pgm_explorer.scene.data.axes import Axes
from pgm_explorer.scene.data.classes import Truth, named_classes
from pgm_explorer.scene.data.dataset import Variable
from pgm_explorer.scene.edits.classes import set_priors
from pgm_explorer.scene.edits.view import framed, set_models
from pgm_explorer.scene.io.arrays import class_name, scene_of_arrays
from pgm_explorer.scene.io.first_look import first_look
from pgm_explorer.scene.pipeline.study import SuppliedFit
from pgm_explorer.scene.settings import Slide, ThemeName
from pgm_explorer.scene.state import Scene

FeatureNames = Sequence[str | int] | str | int | None


def scene_of_call(
    subject: Sequence[Any],
    models: Sequence[str] | str | None,
    features: FeatureNames,
    title: str,
    theme: str,
) -> Scene:
    """Return the scene of `subject`, which is (X, y), (model,) or (model, X, y).

    If a model is given, the scene shows that model's own fit.
    """
    if theme not in get_args(ThemeName):
        raise InputError(f"There is no theme {theme!r}. Choose from {listed(get_args(ThemeName))}.")
    model = subject[0] if isinstance(subject[0], Classifier) else None
    data = subject[1:] if model else subject
    if len(data) != 2 and (data or not model):
        raise InputError("Give X and y, or one of this package's models, or a model with X and y.")
    if model and models is not None:
        raise InputError("Give a model or models=, not both.")
    # The package's own classifiers take only numbers.
    scene = scene_of_arrays(data[0], data[1], with_categories=not model) if data else Scene()
    if features is not None:
        if not data:
            raise InputError("features= chooses among the columns of X, so it needs X and y.")
        scene = _showing(scene, features)
    if models is not None:
        keys = _as_list(models)
        if unknown := [repr(key) for key in keys if str(key) not in MODELS]:
            raise InputError(f"There is no model {unknown[0]}. Choose from {listed([*MODELS], 9)}.")
        scene = set_models(scene, keys)
    slide = Slide(title=str(title or ""), theme=cast(ThemeName, theme), captions=not model)
    scene = replace(scene, slide=slide)
    if model is None:
        return scene
    return _with_model(scene, model, features is None, bool(data) and hasattr(data[0], "columns"))


def _as_list(value: Any) -> list[Any]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _showing(scene: Scene, features: FeatureNames) -> Scene:
    names, wanted = scene.dataset.variable_names, _as_list(features)
    if len(wanted) not in (1, 2):
        raise InputError(f"A picture shows one or two features, not {len(wanted)}.")
    places = []
    for feature in wanted:
        if str(feature) in names:
            places.append(names.index(str(feature)))
        elif isinstance(feature, Integral) and 0 <= int(feature) < len(names):
            places.append(int(feature))
        else:
            raise InputError(f"X has no column of numbers {feature!r}. It has {listed(names, 12)}.")
    return first_look(replace(scene, study=scene.study.with_features(places)))


def _with_model(scene: Scene, model: Classifier, default_features: bool, named: bool) -> Scene:
    """Return the scene with the model's classes, options and fit.

    If `default_features` is true, the model chooses the columns of X. `named` says that those
    columns have names.
    """
    key, fit, options = described_fit(model)
    d, columns = model.n_features_in_, list(getattr(model, "feature_names_in_", ()))
    if d > 2:
        raise InputError(f"A picture shows one or two features, and this model has {d}.")
    classes, fit = named_classes(class_name(label) for label in model.classes_), _in_plane(fit, d)
    if len(classes) > MAX_CLASSES:
        raise InputError(f"A picture shows at most {MAX_CLASSES} classes.")
    if not scene.points.count:
        return _given(set_models(scene, [key]).with_data(classes=classes), fit, d, columns)
    if columns and not named:
        if default_features and scene.points.width == d:
            scene = scene.with_data(variables=tuple(map(Variable, columns)))
    elif columns and not default_features and [*scene.plane.feature_names] != columns:
        raise InputError(f"The model's features are {listed(columns)}, in that order.")
    if default_features and columns and named:
        scene = _showing(scene, columns)
    elif default_features and scene.points.width != d:
        raise InputError(
            f"X has {counted(scene.points.width, 'column')}, and the "
            f"model has {d}. Choose its columns with features=."
        )
    if len(scene.plane.feature_names) != d:
        raise InputError(f"The model has {counted(d, 'feature')}, so the picture needs as many.")
    names = [info.name for info in classes]
    if unseen := [name for name in scene.class_names if name not in names]:
        raise InputError(f"y has a class that the model lacks: {listed(unseen)}.")
    points = scene.points.relabelled([*map(names.index, scene.class_names)])
    scene = set_models(scene, [key]).with_data(points=points, classes=classes)
    scene = scene.with_study(model_options=replace(options, priors=None))
    scene = set_priors(scene, options.priors)
    return scene.with_study(supplied=SuppliedFit(scene.study.spec(key), points, fit))


def _given(scene: Scene, fit: Fit, d: int, columns: Sequence[str]) -> Scene:
    """Return the scene with the fit's Gaussians as given parameters.

    Their covariances are already blended, so the scene's own pooling is set to 0.
    """
    if not (gaussians := fit.gaussians):
        raise InputError("This model does not know where its classes lie, so give X and y too.")
    truths = [
        Truth((x, y), (xx, xy, yy if d == 2 else xx), prior)
        for (x, y), ((xx, xy), (_, yy)), prior in zip(
            gaussians.means.tolist(),
            gaussians.covariances.tolist(),
            fit.priors.tolist(),
            strict=True,
        )
    ]
    if fault := next(filter(None, (truth.fault for truth in truths)), None):
        raise InputError(f"This model can be drawn only with X and y. {fault}")
    spreads = np.sqrt(gaussians.covariances.diagonal(axis1=1, axis2=2).max(axis=0))[:d]
    names = [*(columns or (["x"] if d == 1 else ["x₁", "x₂"])), "x₂"][:2]
    scene = (
        scene.with_data(
            classes=tuple(
                replace(info, truth=truth)
                for info, truth in zip(scene.classes, truths, strict=True)
            ),
            variables=tuple(map(Variable, names)),
            is_canvas=not columns and spreads.max() < 10 * spreads.min(),
        )
        .with_study(axes=Axes(one_feature=d == 1))
        .with_options(pooling=0.0)
    )
    return framed(scene.with_study(truth_axes=scene.plane.names))


def _in_plane(fit: Fit, d: int) -> Fit:
    """Pad a fit to one feature with a second feature that it ignores."""

    def widened(values: Floats) -> Floats:
        return np.pad(values, [(0, 0)] * (values.ndim - 1) + [(0, 2 - d)])

    if isinstance(fit, LogisticFit):
        return replace(fit, centre=widened(fit.centre), slopes=widened(fit.slopes))
    assert isinstance(fit, GaussianFit)
    shapes = replace(
        fit.shapes, factors=widened(fit.shapes.factors), whiteners=widened(fit.shapes.whiteners)
    )
    return replace(fit, means=widened(fit.means), remainders=widened(fit.remainders), shapes=shapes)
