"""EM a step at a time, on the plotted points and from a start that the user chooses.

Step 0 is the start. An odd step is an E step, and the even one after it completes a round.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats
from pgm_explorer.base.formatting import counted, isolated
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.models.families.em import MAX_ROUNDS, Ending, SpheredPoints, trace
from pgm_explorer.models.families.gaussian import GaussianFit
from pgm_explorer.models.fit import Covariances
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.points import Rows
from pgm_explorer.scene.state import Scene

_START_REACH = 1.5  # of the default means from the centre, in standard deviations
_START_DEVIATION = 0.4  # of each first component, as a share of the data's
_DRAFT_ROUNDS = 40
_SETTLED = 0.995  # the share of the means' whole journey after which they look still


@dataclass(frozen=True, eq=False)
class EmPoints:
    sphered: SpheredPoints
    deviations: Floats  # (2,): those of the plotted features, which on a canvas are equal


@dataclass(frozen=True, eq=False)
class EmRun:
    """The parameters at the start and after each of R rounds."""

    weights: Floats  # (R + 1, M)
    means: Floats  # (R + 1, M, 2)
    factors: Floats  # (R + 1, M, 2, 2): Σ = factor.T @ factor
    whiteners: Floats  # (R + 1, M, 2, 2): Σ⁻¹ = whitener.T @ whitener
    log_likelihoods: Floats  # (R + 1,)
    counts: Floats  # (R + 1, M): each component's total responsibility under these parameters
    journey: Floats  # (R + 1,): how far the means have moved in all, in standard deviations
    ending: Ending | None  # None for a draft that was cut short

    @property
    def last_step(self) -> int:
        """The end of the last round, or the E step after it if the M step would collapse."""
        return 2 * (len(self.weights) - 1) + (self.ending == "collapsed")

    def gaussians(self, rounds: int) -> GaussianFit:
        """Return the components after some rounds, as Gaussians whose priors are the weights."""
        factors, means = self.factors[rounds], self.means[rounds]
        volumes, flat = 2 * np.linalg.slogdet(factors)[1], np.zeros(len(means), int)
        shapes = Covariances(factors, self.whiteners[rounds], volumes, flat)
        return GaussianFit(self.weights[rounds], means, np.zeros_like(means), shapes)

    def responsibilities(self, step: int, points: Floats) -> Floats:
        """Return the (n, M) responsibilities of the latest E step, or at the start the first."""
        return self.gaussians(max(step - 1, 0) // 2).posterior(points)

    @cached_property
    def settled(self) -> int:
        """The number of rounds after which the picture hardly changes."""
        return int(self.journey.searchsorted(_SETTLED * self.journey[-1]))

    def milestones(self, n_half_steps: int, n_later: int) -> list[int]:
        """Return the start, the first steps, some rounds spread along the journey, and the end."""
        first = min(n_half_steps // 2, len(self.journey) - 1)
        distances = np.linspace(self.journey[first], _SETTLED * self.journey[-1], n_later + 2)
        steps = list(range(n_half_steps + 1))
        for rounds in self.journey.searchsorted(distances[1:-1]).tolist():
            steps.append(max(2 * rounds, steps[-1] // 2 * 2 + 2))
        return [*(step for step in steps if step < self.last_step), self.last_step]

    @cached_property
    def film(self) -> list[int]:
        """The steps that playing shows: both halves of three rounds, and then whole rounds."""
        return self.milestones(6, min(max(self.settled - 3, 0), 30))


def em_class(scene: Scene) -> int | None:
    """Return the class on which EM runs, or None for all the points."""
    return scene.em.label if scene.em.label in range(len(scene.classes)) else None


def takes_part(scene: Scene, rows: Rows) -> Flags:
    label = em_class(scene)
    return ~rows.held_out if label is None else ~rows.held_out & (rows.labels == label)


def em_points(analysis: Analysis) -> EmPoints | str | None:
    """Return the points, or why EM cannot run on them, or None while they are pending."""
    scene, label = analysis.scene, em_class(analysis.scene)
    if reason := scene.plane.why_not("plane"):
        return reason
    n_components = scene.options.components

    def compute(worker: Analysis) -> EmPoints | str:
        rows = worker.plotted.design.points.plane(scene.axes, worker.progress)
        values = rows.values[takes_part(scene, rows)]
        if len(values) < 3 * n_components:
            owner = "" if label is None else f" in class {isolated(scene.class_names[label])}"
            return (
                f"EM needs at least {3 * n_components} points{owner} "
                f"for {counted(n_components, 'component')}."
            )
        sphered = SpheredPoints.of(values)
        if len(sphered.columns) < 2 or sphered.deviations[1] < 1e-6:
            return "These points lie on one line, so EM has no ellipse to fit. Add a point off it."
        deviations = np.hypot.reduce(sphered.factor, axis=0)
        if scene.dataset.is_canvas:
            deviations = np.full(2, np.hypot(*deviations) / math.sqrt(2))
        return EmPoints(sphered, deviations)

    inputs = analysis.plotted.design, label, n_components, scene.class_names
    return analysis.deferred("EM points", inputs, compute, slow=scene.points.large)


def em_start(scene: Scene, points: EmPoints) -> Floats:
    """Return the (M, 2) first means. Until the user moves one, they lie in a ring."""
    settings, n_components = scene.em, scene.options.components
    if len(settings.start) == n_components and settings.placed_on == scene.axes:
        return np.array(settings.start)
    angles = 0.82 * np.pi + np.arange(n_components) * 2 * np.pi / n_components
    ring = np.column_stack([np.cos(angles), np.sin(angles)])
    return points.sphered.centre + _START_REACH * points.deviations * ring


def em_run(analysis: Analysis) -> EmRun | str | None:
    """Return the run, or why there is none, or None while it is pending."""
    scene, points = analysis.scene, em_points(analysis)
    if not isinstance(points, EmPoints):
        return points
    start = em_start(scene, points)
    inputs = points, start.tolist()

    def compute(worker: Analysis) -> EmRun:
        return _run(points, start, MAX_ROUNDS, worker.progress)

    if scene.points.large:
        return analysis.deferred("EM run", inputs, compute, slow=True)
    rounds = min(max(scene.em.step // 2 + 1, _DRAFT_ROUNDS), MAX_ROUNDS)
    return analysis.drafted("EM run", inputs, compute, lambda _: _run(points, start, rounds))


def em_step(scene: Scene, run: EmRun) -> int:
    return min(max(scene.em.step, 0), run.last_step)


def step_name(step: int) -> str:
    return f"Round {(step + 1) // 2}, {'E' if step % 2 else 'M'} step" if step else "Start"


def pause_after(step: int) -> float:
    """Return the seconds for which playing shows a step. The first rounds go slowly."""
    return 1.0 if step <= 6 else 0.25


def _run(points: EmPoints, start: Floats, rounds: int, progress: Progress = unwatched) -> EmRun:
    sphered = points.sphered
    first = sphered.estimates(start, np.diag(_START_DEVIATION * points.deviations))
    estimates, log_likelihoods, counts, ending = trace(sphered.columns, first, rounds, progress)
    deviations, axes = np.sqrt(estimates.variances)[..., None], estimates.axes.swapaxes(2, 3)
    moves = np.linalg.norm(np.diff(estimates.means, axis=0), axis=2).sum(axis=1)
    n_rows, log_volume = sphered.columns.shape[1], np.linalg.slogdet(sphered.factor)[1]
    return EmRun(
        estimates.weights,
        estimates.means @ sphered.factor + sphered.centre,
        axes * deviations @ sphered.factor,
        axes / deviations @ np.linalg.inv(sphered.factor).T,
        n_rows * (log_likelihoods - log_volume),
        counts,
        np.append(0, moves.cumsum()),
        ending or ("stopped" if rounds == MAX_ROUNDS else None),
    )
