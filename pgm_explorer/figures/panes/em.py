"""The steps of EM (Bishop, PRML, figure 9.8), with the log-likelihood beside them."""

from dataclasses import replace
from functools import partial

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.formatting import MINUS, isolated, number
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Axis, Chart, Key, Panel
from pgm_explorer.figures.geometry.ellipses import ellipse_paths
from pgm_explorer.figures.marks import Curves, Dots, Mark
from pgm_explorer.figures.overlay import Handle
from pgm_explorer.figures.panes.captions import footer, masses_text
from pgm_explorer.figures.panes.layers.components import weight_labels
from pgm_explorer.figures.panes.layers.points import point_size
from pgm_explorer.figures.plotting.text import notice
from pgm_explorer.figures.plotting.ticks import round_ticks
from pgm_explorer.figures.symbols import Symbol, class_symbols, unlabelled_symbol
from pgm_explorer.figures.theme import channels, mix
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.classes import CLUSTERS
from pgm_explorer.scene.edits.em import place_start
from pgm_explorer.scene.experiments.em import (
    EmPoints,
    EmRun,
    em_class,
    em_points,
    em_run,
    em_start,
    em_step,
    step_name,
    takes_part,
)
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import Bounds

_SHADES = 8  # a responsibility is rounded to one of these many steps, since each needs a symbol
_ENDINGS = {
    "converged": "It has converged to a local maximum.",
    "stopped": "It stops here, though it is still creeping upward.",
    "collapsed": "It stops: a component would collapse onto too few points. Move the start.",
}
_ACTIONS = (
    "Each Gaussian moves to the points that it is responsible for.",
    "Each point is shared among the Gaussians by their weighted densities.",
)


def em_pane(analysis: Analysis, canvas: Canvas, step: int | None = None) -> Chart:
    """Show one step beside the log-likelihood. By default it is the scene's own step."""
    scene, run = analysis.scene, em_run(analysis)
    if isinstance(run, EmRun):
        step = em_step(scene, run) if step is None else step
        draw = partial(_marks, analysis, run, step, canvas, with_weights=True)
        curve, title, remark = _curve(run, step, canvas), step_name(step), _remark(run, step)
    elif canvas.style.live:  # the plane stays, so that points can be added
        draw, title, remark = partial(_waiting_marks, analysis, canvas), "", run or "pending…"
        axes = Axis("round", ()), Axis()
        curve = Panel("em-curve", lambda _: (), Bounds(0, 1, 0, 1), *axes, title="Log-likelihood")
    else:
        return notice(run or "pending…", canvas)
    plane = _plane(scene, f"pane-{scene.view.selected}", draw)
    plane = replace(plane, title="EM", subtitle=title, weight=1.7)
    legend, statements = _legend(analysis, canvas), footer(analysis, shows_models=False)
    return Chart([plane, curve], legend, footer=statements, columns=2, remarks=(remark,))


def em_chart(analysis: Analysis, canvas: Canvas) -> Chart:
    """Show six steps at once, or one of them at a time if the slide builds up."""
    scene, run = analysis.scene, em_run(analysis)
    if not isinstance(run, EmRun):
        return notice(run or "pending…", canvas)
    if scene.slide.steps:
        steps = _slide_steps(run)
        index = len(steps) if scene.layers.step is None else scene.layers.step
        return em_pane(analysis, canvas, steps[min(index, len(steps) - 1)])
    panels = [
        replace(
            _plane(scene, f"em-{step}", partial(_marks, analysis, run, step, canvas)),
            title=step_name(step) if step <= 2 or step % 2 else f"Round {step // 2}",
        )
        for step in run.milestones(2, 2)
    ]
    remarks = (_ENDINGS["collapsed"],) if run.ending == "collapsed" else ()
    legend, statements = _legend(analysis, canvas), footer(analysis, shows_models=False)
    return Chart(panels, legend, footer=statements, linked=True, remarks=remarks)


def em_step_names(analysis: Analysis, canvas: Canvas) -> list[str]:
    run = em_run(analysis)
    return list(map(step_name, _slide_steps(run))) if isinstance(run, EmRun) else []


def start_handles(analysis: Analysis) -> list[Handle]:
    if not isinstance(points := em_points(analysis), EmPoints):
        return []
    start = em_start(analysis.scene, points)

    def moved(m: int, scene: Scene, position: Floats) -> Scene:
        return place_start(scene, np.where(np.arange(len(start))[:, None] == m, position, start))

    return [Handle(mean, "Move start", partial(moved, m)) for m, mean in enumerate(start)]


def _slide_steps(run: EmRun) -> list[int]:
    return run.milestones(4, 3)


def _remark(run: EmRun, step: int) -> str:
    if step == run.last_step and run.ending:
        return _ENDINGS[run.ending]
    return _ACTIONS[step % 2] if step else "The first Gaussians are a guess, with equal weights."


def _plane(scene: Scene, key: str, draw: "partial[list[Mark]]") -> Panel:
    x, y = map(Axis, scene.plane.names)
    return Panel(key, draw, scene.view.bounds, x, y, equal=scene.equal)


def _legend(analysis: Analysis, canvas: Canvas) -> tuple[Key, ...]:
    scene, label = analysis.scene, em_class(analysis.scene)
    symbols = class_symbols(CLUSTERS[: scene.options.components], 10 * canvas.stroke, canvas)
    heading = (
        "component:" if label is None else f"component of {isolated(scene.class_names[label])}:"
    )
    keys = [Key(heading, bold=True, in_window=True)]
    keys += [Key(info.name, s, in_window=True) for info, s in zip(CLUSTERS, symbols, strict=False)]
    if masses := scene.layers.drawable_masses:
        keys.append(Key(f"{masses_text(masses)} ellipse", line=canvas.theme.muted))
    return tuple(keys)


def _waiting_marks(analysis: Analysis, canvas: Canvas, view: Viewport) -> list[Mark]:
    points = _point_marks(analysis, None, 0, canvas, point_size(analysis, canvas))
    return [*points, *_handle_marks(analysis, canvas)]


def _marks(
    analysis: Analysis,
    run: EmRun,
    step: int,
    canvas: Canvas,
    view: Viewport,
    with_weights: bool = False,
) -> list[Mark]:
    theme, stroke, rounds = canvas.theme, canvas.stroke, step // 2
    size = point_size(analysis, canvas) * (1 if with_weights else 0.7)
    marks = _point_marks(analysis, run, step, canvas, size)
    gaussians, masses = run.gaussians(rounds), analysis.scene.layers.drawable_masses
    means, factors = gaussians.means, gaussians.shapes.factors
    clusters = CLUSTERS[: len(means)]
    by_mass = [ellipse_paths(means, factors, mass, view) for mass in masses]
    for m, colour in enumerate(theme.strong(clusters)):
        paths = [paths[m] for paths in by_mass]
        marks.append(Curves(paths, theme.background, 4.2 * stroke, opacity=0.7))
        marks.append(Curves(paths, colour, 2.2 * stroke, theme.dashes(m), role="ellipse"))
    if with_weights and rounds:
        trails = list(run.means[: rounds + 1].swapaxes(0, 1))
        marks.append(Curves(trails, theme.ink, 1.2 * stroke, opacity=0.7, role="trail"))
    symbols = tuple(
        Symbol(symbol.shape, 12 * stroke, theme.mean_fill(symbol.fill), theme.ink, 1.8 * stroke)
        for symbol in class_symbols(clusters, 12 * stroke, canvas)
    )
    marks.append(Dots(means, np.arange(len(means)), symbols, "means"))
    if with_weights and masses:
        points = analysis.cloud.values
        marks += weight_labels(gaussians.priors, means, factors, max(masses), points, view, canvas)
    return marks + _handle_marks(analysis, canvas)


def _handle_marks(analysis: Analysis, canvas: Canvas) -> list[Mark]:
    if not (canvas.style.live and (handles := start_handles(analysis))):
        return []
    ring = Symbol("circle", 20 * canvas.stroke, None, canvas.theme.accent, 2.2 * canvas.stroke)
    return [Dots.alike(np.array([handle.position for handle in handles]), ring, "handles")]


def _point_marks(
    analysis: Analysis, run: EmRun | None, step: int, canvas: Canvas, size: float
) -> list[Mark]:
    """Draw the points: faint if EM ignores them, grey at first, and then by responsibility."""
    cloud, theme = analysis.cloud, canvas.theme
    members = takes_part(analysis.scene, cloud)
    faint = Symbol("circle", 0.7 * size, mix(theme.faint, theme.muted, 0.15))
    marks: list[Mark] = [Dots.alike(cloud.values[~members], faint, "other points")]
    points = cloud.values[members]
    if not (run and step and len(points)):
        return [*marks, Dots.alike(points, unlabelled_symbol(size, canvas), "points")]
    shades = (run.responsibilities(step, points) * _SHADES).round()
    blends, kinds = np.unique(shades, axis=0, return_inverse=True)
    clusters = CLUSTERS[: shades.shape[1]]
    palette = np.array([list(channels(colour)) for colour in theme.colours(clusters)])
    fills = (blends @ palette / blends.sum(axis=1, keepdims=True)).round().astype(np.uint8)
    symbols = tuple(
        Symbol(clusters[m].marker, size, "#" + fill.tobytes().hex(), theme.background, size / 12)
        for m, fill in zip(blends.argmax(axis=1).tolist(), fills, strict=True)
    )
    return [*marks, Dots(points, kinds.ravel(), symbols, "points")]


def _curve(run: EmRun, step: int, canvas: Canvas) -> Panel:
    """Plot the log-likelihood so far, on axes that hold the whole run."""
    logs, rounds, theme = run.log_likelihoods, step // 2, canvas.theme
    last = max(min(len(logs) - 1, 2 * run.settled + 2), rounds, 1)
    # A poor start lies so far down that it would flatten the rest of the climb.
    high, first = logs[-1], logs[min(1, len(logs) - 1)]
    low = min(max(logs[0], first - (high - first) / 2), high - run.counts[0].sum() / 5)
    span = high - low
    bounds = Bounds(-0.04 * last, 1.04 * last, low - 0.05 * span, high + 0.08 * span)
    path = np.column_stack([np.arange(rounds + 1), logs[: rounds + 1]])
    dot = Symbol("circle", 9 * canvas.stroke, theme.accent)
    marks: list[Mark] = [
        Curves([path], theme.accent, 2 * canvas.stroke, role="log-likelihood"),
        Dots.alike(np.array([[rounds, logs[rounds]]]), dot),
    ]
    ticks = tuple(tick for tick in round_ticks(0, last, 4)[0] if tick[0] % 1 == 0)
    value = logs[rounds]
    reading = f"{value:,.2f}".replace("-", MINUS) if abs(value) < 1e8 else number(value)
    return Panel(
        "em-curve",
        lambda _: marks,
        bounds,
        Axis("round", tuple((at, f"{at:.0f}") for at, _ in ticks)),
        Axis(),
        title="Log-likelihood",
        subtitle=reading,
    )
