"""The heatmap's modes: how each colours the plane, and its entry in the legend."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np

from pgm_explorer.base.arrays import Floats, Pixels
from pgm_explorer.base.formatting import from_log
from pgm_explorer.figures.chart import Key
from pgm_explorer.figures.densities import rounded_up
from pgm_explorer.figures.panes.layers import raster
from pgm_explorer.figures.plotting.text import elided
from pgm_explorer.figures.theme import Theme, mix
from pgm_explorer.models.fields.field import Patch
from pgm_explorer.models.fit import log_of
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.settings import HeatmapMode
from pgm_explorer.scene.view import Bounds

# Gives the pixels of a grid, from its columns u and its rows v in the view's own coordinates.
Shader = Callable[[Floats, Floats], Pixels]

_MAX_LOG_ODDS = 40.0  # beyond this a posterior is 0 or 1 to the eye and to float32
_RAMP_STEPS = 129
_KEY_STRIDE = 8  # the legend shows every eighth colour of a ramp


def _tints(analysis: Analysis, theme: Theme) -> tuple[str, ...]:
    return theme.tints(analysis.scene.classes)


@dataclass(frozen=True)
class Shading:
    name: str
    tip: str
    shader: Callable[[Analysis, str, Bounds, Theme], Shader]
    legend: Callable[[Analysis, Theme], Key | None] = lambda analysis, theme: None
    # One for each class, or the steps of a ramp.
    colours: Callable[[Analysis, Theme], tuple[str, ...]] = _tints


def chosen_shading(analysis: Analysis) -> Shading:
    mode = analysis.scene.layers.heatmap_mode
    if mode == "density" and analysis.scene.plane.has_categories:
        mode = "blend"  # categories have no density
    shading = SHADINGS[mode]
    if analysis.rule.reject:
        return replace(shading, shader=partial(_grey_where_rejected, shading))
    return shading


def has_fits_to_shade(analysis: Analysis) -> bool:
    """Return False while the disagreement mode is still waiting for some model's fit."""
    scene = analysis.scene
    return scene.layers.heatmap_mode != "disagreement" or all(map(analysis.fit, scene.models))


def rejected_colour(theme: Theme) -> str:
    return mix(theme.background, theme.muted, 0.42)


def _grey_where_rejected(
    shading: Shading, analysis: Analysis, key: str, bounds: Bounds, theme: Theme
) -> Shader:
    shade, field = shading.shader(analysis, key, bounds, theme), analysis.field(key, bounds)

    def greyed(u: Floats, v: Floats) -> Pixels:
        largest = raster.posterior_grid(field.scores(u, v)).max(axis=1)
        grey = raster.looked_up(np.zeros((1, 1), int), [rejected_colour(theme)])
        # The margin keeps a share of votes that is exactly at the level, despite float32.
        return np.where(largest[..., None] < analysis.rule.reject - 1e-6, grey, shade(u, v))

    return greyed


def shaded_class(analysis: Analysis) -> int:
    """Return the class whose posterior is shown: the chosen one, if it has points."""
    chosen, present = analysis.scene.layers.heatmap_class, analysis.present.tolist()
    return chosen if chosen in present else next(iter(present), 0)


def log_odds_grid(analysis: Analysis, key: str, bounds: Bounds, u: Floats, v: Floats) -> Floats:
    """Return the log-odds of the shaded class against all the others."""
    field = analysis.field(key, bounds)
    is_shaded = field.classes == shaded_class(analysis)
    if is_shaded.all() or not is_shaded.any():
        return np.full((len(v), len(u)), _MAX_LOG_ODDS if is_shaded.any() else -_MAX_LOG_ODDS)
    scores = field.scores(u, v)
    log_odds = scores[:, is_shaded.argmax()] - raster.log_sum_grid(scores[:, ~is_shaded])
    return log_odds.clip(-_MAX_LOG_ODDS, _MAX_LOG_ODDS)


def _blend(analysis: Analysis, key: str, bounds: Bounds, theme: Theme) -> Shader:
    field = analysis.field(key, bounds)
    all_tints = theme.tints(analysis.scene.classes)
    tints = [all_tints[k] for k in field.classes.tolist()]
    return lambda u, v: raster.blend(raster.posterior_grid(field.scores(u, v)), tints)


def _posterior(analysis: Analysis, key: str, bounds: Bounds, theme: Theme) -> Shader:
    ramp = _class_ramp(analysis, theme)
    return lambda u, v: raster.ramped(
        1 / (1 + np.exp(-log_odds_grid(analysis, key, bounds, u, v))), ramp
    )


def _posterior_key(analysis: Analysis, theme: Theme) -> Key:
    name = elided(analysis.scene.classes[shaded_class(analysis)].name, 1, 14)
    return Key(f"P({name} | x)", ramp=_class_ramp(analysis, theme)[::_KEY_STRIDE])


def _class_ramp(analysis: Analysis, theme: Theme) -> tuple[str, ...]:
    """Return a ramp that stays paler than the shaded class's points, so that they show on it."""
    colour = theme.colours(analysis.scene.classes)[shaded_class(analysis)]
    return _ramp(theme.background, mix(theme.background, colour, 0.46))


def _density_ramp(analysis: Analysis, theme: Theme) -> tuple[str, ...]:
    return _ramp(theme.background, mix(theme.background, theme.accent, 0.85))


@lru_cache(maxsize=8)
def _ramp(low: str, high: str) -> tuple[str, ...]:
    return tuple(mix(low, high, share) for share in np.linspace(0, 1, _RAMP_STEPS).tolist())


def _regions(analysis: Analysis, key: str, bounds: Bounds, theme: Theme) -> Shader:
    tints = theme.tints(analysis.scene.classes)
    return lambda u, v: raster.looked_up(analysis.field(key, bounds).winners(u, v), tints)


def _disagreement(analysis: Analysis, key: str, bounds: Bounds, theme: Theme) -> Shader:
    scene = analysis.scene
    others = [other for other in scene.models if other != key and analysis.fit(other)]
    colours = _disagreement_colours(analysis, theme)

    def shade(u: Floats, v: Floats) -> Pixels:
        winners = analysis.field(key, bounds).winners(u, v)
        agreed = np.ones(winners.shape, bool)
        for other in others:
            agreed &= analysis.field(other, bounds).winners(u, v) == winners
        winners[agreed] = len(colours)
        return raster.looked_up(winners, [*colours, theme.background])

    return shade


def _disagreement_colours(analysis: Analysis, theme: Theme) -> tuple[str, ...]:
    colours = theme.colours(analysis.scene.classes)
    return tuple(mix(theme.background, colour, 0.38) for colour in colours)


def _disagreement_key(analysis: Analysis, theme: Theme) -> Key:
    if len(analysis.scene.models) < 2:
        return Key("Disagreement needs a second model")
    return Key("Where the models disagree, each pane is shaded with the class that it chooses")


def _density(analysis: Analysis, key: str, bounds: Bounds, theme: Theme) -> Shader:
    fit, ramp = analysis.fit(key), _density_ramp(analysis, theme)
    if not (fit and fit.densities):
        return lambda u, v: raster.ramped(np.zeros((len(v), len(u))), ramp)
    joints, peak = fit.joint_field(Patch.over(bounds)), log_peak(analysis)

    def shade(u: Floats, v: Floats) -> Pixels:
        logs = raster.log_sum_grid(joints.scores(u, v, peak))
        return raster.ramped(np.exp(logs.clip(-_MAX_LOG_ODDS, 0)), ramp)

    return shade


def _density_key(analysis: Analysis, theme: Theme) -> Key:
    ramp = _density_ramp(analysis, theme)[::_KEY_STRIDE]
    return Key("density p(x)", ramp=ramp, ends=("0", from_log(log_peak(analysis), 2)))


def log_peak(analysis: Analysis) -> float:
    """Return the logarithm of the top of the density scale, which all panes share.

    It is the highest density at any class's mode, rounded up so that a drag seldom changes it.
    """

    def compute() -> float:
        joints = (
            densities.log_likelihood(densities.modes[fit.possible]) + log_of(fit.priors)
            for fit in map(analysis.fit, analysis.scene.models)
            if fit and (densities := fit.densities)
        )
        peak = max((np.logaddexp.reduce(joint, axis=1).max() for joint in joints), default=0.0)
        return rounded_up(float(peak))

    return analysis.cached("density peak", (analysis.basis, analysis.scene.models), compute)


SHADINGS: dict[HeatmapMode, Shading] = {
    "blend": Shading("Blend", "The class colours, blended by their posteriors", _blend),
    "posterior": Shading(
        "Posterior", "One class's posterior, with contours", _posterior, _posterior_key, _class_ramp
    ),
    "regions": Shading("Regions", "The class that is chosen at each place", _regions),
    "density": Shading(
        "Density p(x)",
        "Where each model expects points of any class",
        _density,
        _density_key,
        _density_ramp,
    ),
    "disagreement": Shading(
        "Disagree",
        "The places where the shown models choose different classes",
        _disagreement,
        _disagreement_key,
        _disagreement_colours,
    ),
}
