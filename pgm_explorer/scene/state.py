"""The scene: the program's only state, as one frozen value."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.models.training import FitOptions
from pgm_explorer.scene.annotations import Annotation
from pgm_explorer.scene.data.axes import Axes
from pgm_explorer.scene.data.classes import ClassInfo
from pgm_explorer.scene.data.dataset import Dataset
from pgm_explorer.scene.data.points import Points
from pgm_explorer.scene.data.renumbering import renumbered
from pgm_explorer.scene.pipeline.plane import Plane
from pgm_explorer.scene.pipeline.study import Decision, Split, Study
from pgm_explorer.scene.settings import (
    EmSettings,
    EquationSettings,
    Experiment,
    Layers,
    Perspective,
    PerspectiveKind,
    ProbeSettings,
    Slide,
    Words,
)
from pgm_explorer.scene.view import ONE_FEATURE_HEIGHTS, View


@dataclass(frozen=True)
class Scene:
    """A study, how it is displayed, and what is being looked at."""

    study: Study = field(default_factory=Study)

    equal_scales: bool = False  # for a table; a canvas always has them
    grid: float = 0.0  # the step to which the pointer's edits snap; 0 for none
    layers: Layers = field(default_factory=Layers)
    perspective: Perspective = field(default_factory=Perspective)
    equations: EquationSettings = field(default_factory=EquationSettings)
    probe: ProbeSettings = field(default_factory=ProbeSettings)
    experiment: Experiment = field(default_factory=Experiment)
    em: EmSettings = field(default_factory=EmSettings)
    words: Words = field(default_factory=Words)
    slide: Slide = field(default_factory=Slide)
    annotations: tuple[Annotation, ...] = ()
    priors_as_p: bool = False  # the priors are written P(Cₖ) rather than πₖ

    title: str = ""
    story: str = ""  # what to notice
    exercise: str = ""  # one thing to try
    credit: str = ""  # where the data come from

    view: View = field(default_factory=View)

    @classmethod
    def of(cls, dataset: Dataset, **settings: Any) -> "Scene":
        return cls(Study(dataset), **settings)

    # Shortcuts to the parts of the study that most code reads.

    @property
    def dataset(self) -> Dataset:
        return self.study.dataset

    @property
    def points(self) -> Points:
        return self.study.dataset.points

    @property
    def classes(self) -> tuple[ClassInfo, ...]:
        return self.study.dataset.classes

    @property
    def class_names(self) -> tuple[str, ...]:
        return self.study.dataset.class_names

    @property
    def axes(self) -> Axes:
        return self.study.axes

    @property
    def plane(self) -> Plane:
        return self.study.plane

    @property
    def models(self) -> tuple[str, ...]:
        return self.study.models

    @property
    def priors(self) -> tuple[float, ...] | None:
        return self.study.priors

    @property
    def options(self) -> FitOptions:
        return self.study.options

    @property
    def split(self) -> Split:
        return self.study.split

    @property
    def decision(self) -> Decision:
        return self.study.decision

    def with_study(self, **changes: Any) -> "Scene":
        return replace(self, study=replace(self.study, **changes))

    def with_data(self, **changes: Any) -> "Scene":
        """Change the dataset. Its formulas follow the change."""
        changed = self.with_study(dataset=replace(self.dataset, **changes))
        # No formula reads a prior or a colour, and a slider changes those in every frame.
        keys = [[info.key for info in scene.classes] for scene in (self, changed)]
        return changed if [*changes] == ["classes"] and keys[0] == keys[1] else changed.recomputed()

    def recomputed(self, progress: Progress = unwatched) -> "Scene":
        study = self.study.recomputed(progress)
        return self if study is self.study else replace(self, study=study)

    def with_options(self, **changes: Any) -> "Scene":
        return self.with_study(model_options=replace(self.study.model_options, **changes))

    def with_split(self, **changes: Any) -> "Scene":
        return self.with_study(split=replace(self.split, **changes))

    def with_decision(self, **changes: Any) -> "Scene":
        return self.with_study(decision=replace(self.decision, **changes))

    def with_view(self, **changes: Any) -> "Scene":
        view = replace(self.view, **changes)
        if self.axes.one_feature:
            view = replace(view, bounds=view.bounds._replace(**ONE_FEATURE_HEIGHTS))
        return self if view == self.view else replace(self, view=view)

    def with_tabs(self, **changes: Any) -> "Scene":
        return self.with_view(tabs=replace(self.view.tabs, **changes))

    def with_tabs_of(self, other: "Scene") -> "Scene":
        """Return the scene with the pages that `other` has open, each still on its class."""
        if renumbered(self.view.tabs, self.classes, other.classes) == other.view.tabs:
            return self  # the same pages are open, perhaps on a class that `other` lacks
        return self.with_view(tabs=renumbered(other.view.tabs, other.classes, self.classes))

    def same_work(self, other: "Scene | None") -> bool:
        """Return whether the two scenes differ at most in their views."""
        if other is None or self.points is not other.points:
            return False
        return replace(self, view=other.view) == other

    def on_grid(self, positions: Floats) -> Floats:
        if not self.grid:
            return positions
        steps = np.round(positions / self.grid) + 0.0
        return steps * self.grid if self.grid >= 1 else steps / round(1 / self.grid)

    @property
    def equal(self) -> bool:
        """Whether a unit is as long on one axis as on the other."""
        return (
            self.equal_scales or (self.dataset.is_canvas and not self.plane.derived)
        ) and self.plane.kind == "plane"

    @property
    def prior_symbol(self) -> str:
        return "P(Cₖ)" if self.priors_as_p else "πₖ"

    @property
    def is_text(self) -> bool:
        """Whether this is a slide of text, which shows none of the scene's data."""
        return self.slide.charts == ("text",)

    @property
    def panes(self) -> tuple[str, ...]:
        """The keys of the models whose panes show."""
        return (self.view.selected,) if self.view.enlarged else self.models

    @property
    def shows_em(self) -> bool:
        """Whether the EM experiment takes the place of the model panes."""
        is_open = self.view.experiment == "em"
        return is_open and self.plane.kind == "plane" and self.perspective.kind == "flat"

    @property
    def shown_as(self) -> PerspectiveKind:
        """The perspective in force. Any but the flat one needs two numeric axes."""
        return self.perspective.kind if self.plane.kind == "plane" else "flat"
