"""Applying the MODEL arguments."""

from argparse import Namespace
from dataclasses import replace
from typing import Any

from pgm_explorer.cli.sources import note_unused
from pgm_explorer.models.catalogue import reads_option
from pgm_explorer.models.fit import FitOptions, checked_priors, checked_share
from pgm_explorer.scene.edits.classes import set_priors
from pgm_explorer.scene.edits.view import set_models
from pgm_explorer.scene.state import Scene


def chosen_options(arguments: Namespace, defaults: FitOptions, n_classes: int) -> FitOptions:
    priors = checked_priors(arguments.priors, n_classes) or defaults.priors
    blend: dict[str, Any] = {
        name: checked_share(value, f"--{name}")
        for name in ("pooling", "shrinkage")
        if (value := getattr(arguments, name)) is not None
    }
    unbiased = arguments.unbiased or defaults.unbiased
    return replace(defaults, priors=priors, unbiased=unbiased, **blend)


def note_unused_blend(arguments: Namespace, scene: Scene) -> None:
    if not reads_option(arguments.models or scene.models, "pooling"):
        note_unused(arguments, ("pooling", "shrinkage"), "--models does not name rda")


def with_model_flags(scene: Scene, arguments: Namespace) -> Scene:
    options = chosen_options(arguments, scene.options, len(scene.classes))
    note_unused_blend(arguments, scene)
    if arguments.priors:
        scene = set_priors(scene, options.priors)
    if arguments.models:
        scene = set_models(scene, arguments.models)
    return replace(
        scene, unbiased=options.unbiased, pooling=options.pooling, shrinkage=options.shrinkage
    )
