"""The scenes that an animation passes through."""

from dataclasses import dataclass, replace

import numpy as np

from pgm_explorer.base.arrays import Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted, isolated
from pgm_explorer.base.progress import Progress
from pgm_explorer.figures.canvas import Box, Canvas
from pgm_explorer.figures.chart import Strip
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.marks import Curves, Dots, Mark, Text
from pgm_explorer.figures.plotting.text import abridged
from pgm_explorer.figures.symbols import Symbol
from pgm_explorer.models.training import effective_priors
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.classes import set_priors
from pgm_explorer.scene.edits.em import set_em
from pgm_explorer.scene.edits.view import set_models, set_perspective
from pgm_explorer.scene.experiments.em import EmRun, em_run, pause_after, step_name
from pgm_explorer.scene.state import Scene

ANIMATIONS = {
    "prior": "A prior sweeping",
    "points": "Points arriving",
    "morph": "QDA morphing into LDA",
    "em": "The steps of EM",
}
_SWEEP_FRAMES = 25  # from one end to the other
_MOST_ARRIVALS = 60
_FRAME_SECONDS, _PAUSE_SECONDS = 0.09, 1.2
_GOLDEN = (5**0.5 - 1) / 2


@dataclass(frozen=True)
class FilmFrame:
    scene: Scene
    seconds: float
    reading: str  # the text beside the gauge
    share: float  # the position of the gauge's knob, from 0 to 1


@dataclass(frozen=True)
class Film:
    frames: list[FilmFrame]
    ends: tuple[str, str]  # the labels of the gauge
    plays_back: bool  # whether it also runs in reverse, so that the loop has no jump
    heading: tuple[str, str] | None = None  # replaces the pane's title and subtitle

    def gauge(self, frame: FilmFrame, canvas: Canvas) -> Strip:
        """Return a slider that shows the animation's progress. Only its knob and number move."""
        em, theme = canvas.text, canvas.theme
        widest = max(text_width(other.reading, em) for other in self.frames)
        low, high = (text_width(end, em) + 0.8 * em for end in self.ends)

        def draw(box: Box) -> list[Mark]:
            room = min(widest, box.width - low - high - 5 * em)
            length = min(14 * em, box.width - room - low - high - em)
            x, y = box.x + (box.width - room - em - low - length - high) / 2, box.y + box.height / 2
            left, stroke = x + room + em + low, 4 * canvas.stroke
            knob = [left + frame.share * length, y]
            return [
                Text(x, y, abridged(frame.reading, em, room), theme.ink, em, role="gauge"),
                Text(left - low, y, self.ends[0], theme.muted, em),
                Text(left + length + high, y, self.ends[1], theme.muted, em, align=1),
                Curves([np.array([[left, y], [left + length, y]])], theme.faint, stroke),
                Curves([np.array([[left, y], knob])], theme.accent, stroke),
                Dots.alike(np.array([knob]), Symbol("circle", 0.8 * em, theme.accent)),
            ]

        return Strip(1.4 * em, draw)


def film_of(scene: Scene, progress: Progress) -> Film:
    if scene.slide.animation == "em":
        return _em(scene, progress)
    if scene.shows_em:
        scene = scene.with_view(experiment="none")
    if scene.slide.animation == "points":
        return _arrivals(scene, progress)
    if len(Analysis(scene).present) < 2:
        raise InputError("This animation needs points in at least two classes.")
    return _morph(scene) if scene.slide.animation == "morph" else _sweep(scene)


def swept_class(scene: Scene) -> int:
    present = Analysis(scene).present.tolist() or [0]
    return scene.slide.swept_class if scene.slide.swept_class in present else present[0]


def _sweep(scene: Scene) -> Film:
    """Sweep a prior in even steps of log-odds, which move an LDA boundary at an even pace."""
    counts, swept = Analysis(scene).training.statistics.counts, swept_class(scene)
    chosen = np.arange(len(counts)) == swept
    others = effective_priors(counts * ~chosen, scene.priors)
    name = abridged(scene.classes[swept].name, 1, 12)
    frames = []
    for index, log_odds in enumerate(np.linspace(-np.log(99), np.log(99), _SWEEP_FRAMES)):
        prior = float(1 / (1 + np.exp(-log_odds)))
        moved = set_priors(scene, np.where(chosen, prior, others * (1 - prior)).tolist())
        frames.append(
            FilmFrame(moved, _seconds(index), f"prior of {isolated(name)}: {prior:.3f}", prior)
        )
    return Film(frames, ("0", "1"), plays_back=True)


def _morph(scene: Scene) -> Film:
    blend = set_models(scene, ["rda"]).with_options(shrinkage=0.0)
    shares = (1 - np.cos(np.linspace(0, np.pi, _SWEEP_FRAMES))) / 2
    frames = [
        FilmFrame(blend.with_options(pooling=share), _seconds(index), f"pooling {share:.3f}", share)
        for index, share in enumerate(shares.tolist())
    ]
    return Film(
        frames,
        ("QDA", "LDA"),
        plays_back=True,
        heading=("From QDA to LDA", "each Σₖ turns into the shared Σ"),
    )


def _em(scene: Scene, progress: Progress) -> Film:
    if not isinstance(run := em_run(Analysis(scene, progress=progress)), EmRun):
        raise InputError(str(run))
    shown = set_perspective(scene, kind="flat").with_view(experiment="em")
    frames = [
        FilmFrame(
            set_em(shown, step=step),
            2 * _PAUSE_SECONDS if step == run.last_step else pause_after(step),
            step_name(step),
            index / (len(run.film) - 1),
        )
        for index, step in enumerate(run.film)
    ]
    return Film(frames, ("start", "end"), plays_back=False)


def _seconds(index: int) -> float:
    return _PAUSE_SECONDS if index in (0, _SWEEP_FRAMES - 1) else _FRAME_SECONDS


def _arrivals(scene: Scene, progress: Progress) -> Film:
    """Add points one at a time while each still makes a difference, then in growing batches."""
    ranks, total = _arrival_order(scene, progress)
    if not total:
        raise InputError("This animation needs points.")
    counts = [1]
    while counts[-1] < total:
        growth = (total / counts[-1]) ** (1 / max(_MOST_ARRIVALS - len(counts), 1))
        singly = total <= _MOST_ARRIVALS or len(counts) < _MOST_ARRIVALS / 3
        counts.append(counts[-1] + 1 if singly else max(round(counts[-1] * growth), counts[-1] + 1))
    # The formulas and medians keep their values for the whole table, or the points would move.
    frames, study = [], scene.study
    for count in counts:
        points = study.points.without(lambda rows, n=count: ranks[rows.ids] >= n, progress)  # type: ignore[misc]
        seconds = 2 * _PAUSE_SECONDS if count == total else 0.35 if count <= 12 else 0.16
        reading = counted(count, "point")
        frames.append(
            FilmFrame(
                scene.with_study(dataset=replace(study.dataset, points=points)),
                seconds,
                reading,
                count / total,
            )
        )
    return Film(frames, ("0", f"{total:,}"), plays_back=False)


def _arrival_order(scene: Scene, progress: Progress) -> tuple[Integers, int]:
    """Return each point's place in the order of arrival, by id, and the number of points.

    Tables are often sorted, so the classes alternate, and each is taken in a scattered order.
    """
    rows = scene.study.points.plane(scene.axes, progress)
    due = np.empty(len(rows))
    for label in np.unique(rows.labels):
        members = np.flatnonzero(rows.labels == label)
        scattered = np.argsort(np.arange(len(members)) * _GOLDEN % 1, kind="stable")
        due[members[scattered]] = np.arange(len(members)) / len(members)
    ranks = np.full(scene.points.next_id, len(rows))
    for block in scene.points.blocks:
        ranks[
            block.ids[~block.kept]
        ] = -1  # they stay, since a slide says how many the filter keeps
    ranks[rows.ids[np.argsort(due, kind="stable")]] = np.arange(len(rows))
    return ranks, len(rows)
