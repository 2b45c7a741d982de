"""The settings of each feature, as the scene holds them."""

from dataclasses import dataclass, field
from typing import Literal, get_args

import numpy as np

from pgm_explorer.scene.data.axes import Axes, Pair
from pgm_explorer.scene.data.renumbering import ClassIndex, ColumnIndex
from pgm_explorer.scene.view import ExperimentKind

HeatmapMode = Literal["blend", "posterior", "regions", "density", "disagreement"]

MOST_COUNTED_FEATURES = 10_000
MOST_COUNTED_CLASSES = 1_000


# The lowest and highest value of each setting of the experiments.
LIMITS = {
    "seed": (0, 999_999),
    "sample_seed": (0, 999_999),
    "model_samples": (1, 100_000),
    "sample_size": (2, 100_000),
    "largest_size": (20, 100_000),
    "repeats": (2, 500),
}

ThemeName = Literal["light", "dark", "print"]
PerspectiveKind = Literal["flat", "surface", "projection", "whitened"]
Animation = Literal["prior", "points", "morph", "em"]


@dataclass(frozen=True)
class Layers:
    """What the model panes draw."""

    points: bool = True
    means: bool = True
    ellipses: bool = True
    heatmap: bool = True
    boundary: bool = True
    rings: bool = True
    masses: tuple[float, ...] = (0.95,)  # the probability that each ellipse holds
    heatmap_mode: HeatmapMode = "blend"
    heatmap_class: ClassIndex = 0  # the class that the "posterior" mode shows
    # Captions, predictions and overlays. Only an early step of the build-up has this off, so that
    # it does not give away how well a model does. It is not saved.
    results: bool = True
    # These two apply to one feature, where `ellipses` switches the density curves.
    histogram: bool = False
    error_areas: bool = False
    compared: bool = False  # all the models' boundaries share one pane
    step: int | None = None  # how far an unfinished build-up has come. It is not saved.

    @property
    def drawable_masses(self) -> tuple[float, ...]:
        """The masses between 0 and 1. A file edited by hand may hold others."""
        return tuple(mass for mass in self.masses if 0 < mass < 1)


@dataclass(frozen=True)
class Perspective:
    """How the panes show the plane."""

    kind: PerspectiveKind = "flat"
    heights: Literal["densities", "posterior"] = "densities"  # of the surface
    turn: float = 25.0  # of the surface, in degrees like the other angles
    tilt: float = 28.0
    # The line to project on: an angle in the picture, Fisher's direction, or that of the means.
    direction: float | Literal["best", "means"] = "means"
    whitening: float = 1.0  # from 0 (the plane as it is) to 1 (fully whitened)


@dataclass(frozen=True)
class EquationSettings:
    """The settings of the Equations tab and of the parameter counts."""

    # The sizes for which parameters are counted. None takes the size from the scene.
    n_features: int | None = None
    n_classes: int | None = None
    fractions: bool = False  # the Equations tab works the scene by hand


@dataclass(frozen=True)
class ProbeSettings:
    slice_ends: tuple[Pair, Pair] | None = None  # None runs through two means
    # On other axes, the slice and the view's pinned probe mean nothing.
    placed_on: Axes = field(default_factory=Axes)
    # The value picked for each column's factor in naive Bayes.
    values: tuple[tuple[ColumnIndex, float], ...] = ()
    unknown: tuple[ColumnIndex, ...] = ()  # the columns of numbers whose factors are left out


@dataclass(frozen=True)
class Experiment:
    seed: int = 0  # of Sample, Variance and Learning curves, each of which has its own stream
    model_samples: int = 150  # how many points Sample draws from a fitted model
    sample_size: int = 60  # N of a sample from the truth, also in Variance
    sample_seed: int = 0  # of the sample from the truth that becomes the points
    bayes_boundary: bool = False  # with the true errors; it shows whichever experiment is active
    largest_size: int = 1000  # where the learning curves end
    repeats: int = 30  # samples at each N of the learning curves

    def limited(self, name: str) -> int:
        """Return a setting clamped to its limits, in case a file was edited by hand."""
        least, most = LIMITS[name]
        return min(max(getattr(self, name), least), most)

    def random(self, kind: ExperimentKind, *repeat: int) -> np.random.Generator:
        """Return a generator that is independent of every other experiment and repeat."""
        stream = (get_args(ExperimentKind).index(kind), *repeat)
        return np.random.default_rng(np.random.SeedSequence(self.limited("seed"), spawn_key=stream))


@dataclass(frozen=True)
class EmSettings:
    """The settings of the EM experiment. Its number of components is the mixture's."""

    label: ClassIndex | None = None  # the class that it runs on; None for all the points
    start: tuple[Pair, ...] = ()  # the first means; ignored unless each component has one
    placed_on: Axes = field(default_factory=Axes)  # on other axes, the start means nothing
    step: int = 0  # 0 is the start, and each round has two steps. One past the end is the end.


@dataclass(frozen=True)
class Words:
    """The settings of the Words workspace. Each class holds its own documents."""

    smoothing: float = 1.0  # λ
    message: str = ""  # the text being classified
    pair: tuple[ClassIndex, ClassIndex] = (0, 1)  # positive log-odds favour the first class

    generated_class: ClassIndex = 0
    generated_length: int = 14
    generation_seed: int = 0

    folds: int = 5
    fold_seed: int = 0
    bernoulli: bool = False  # in place of the multinomial model
    stop_words: str = ""  # as they were typed
    threshold: float = 0.5  # the lowest posterior at which the first of two classes is chosen
    test_set: str = ""  # the name of the file that the test documents came from
    # The test documents that have no class, which are only predicted.
    unlabelled: tuple[str, ...] = field(default=(), hash=False, repr=False)


@dataclass(frozen=True)
class Slide:
    """What the scene shows as a slide, and how it is exported."""

    charts: tuple[str, ...] = ()  # keys of charts; if empty, the workspace decides
    panes: tuple[str, ...] = ()  # keys of models; if empty, those that the window shows
    width: int = 1920  # in pixels
    height: int = 1080
    theme: ThemeName = "light"
    transparent: bool = False
    text_size: int = 18  # in points
    title: str = ""
    captions: bool = True
    equations: bool = False
    steps: bool = False
    animation: Animation = "prior"
    swept_class: ClassIndex = 0  # whose prior the animation sweeps
    sheet: Literal["slides", "questions", "answers", "both"] = "slides"
    sheet_title: str | None = None  # of a worksheet; None follows the slide's title
    sheet_theme: ThemeName | None = None  # of a worksheet; None follows the slide's theme
    unasked: tuple[str, ...] = ()  # keys of the questions that a worksheet leaves out
    variant: int = 0  # the seed of a worksheet's new numbers; 0 keeps the scene's own
    variant_count: int = 1  # how many variants one export writes, from that one on
    typeset_title: bool = False  # whether $…$ in it is mathematics
    notes: str = ""  # for the speaker
    text: str = ""  # the lines under the title of a slide of text
