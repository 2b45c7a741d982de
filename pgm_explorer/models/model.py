"""What the program knows of a model before it is fitted."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.models.categories import CodedFit
from pgm_explorer.models.exact import ExactClasses, Fractions
from pgm_explorer.models.expansion import ExpandedFit
from pgm_explorer.models.fit import Fit
from pgm_explorer.models.training import FitOptions, Training


class Count(NamedTuple):
    """A number of parameters. One that mixes several structures has only a range."""

    number: int
    formula: str = ""
    most: int | None = None  # the top of the range, if it is one


class ParameterCounts(NamedTuple):
    total: Count  # the headline count
    means: Count = Count(0)
    covariances: Count = Count(0)
    tables: Count = Count(0)
    weights: Count = Count(0)  # of a mixture's components


class Call(NamedTuple):
    """A call to a constructor, for an exported script."""

    module: str
    name: str
    arguments: tuple[str, ...] = ()
    needs: tuple["Call", ...] = ()  # what else the script must import
    definition: str = ""  # the source of the class, if it has no module
    remark: str = ""  # how the result may differ from the window's


class Dial(NamedTuple):
    """The option that sets a model's flexibility, and how a chart of errors runs along it."""

    option: str
    values: tuple[float, ...]
    name: str  # of the axis
    ticks: tuple[tuple[float, str], ...]
    reciprocal: bool = False  # the axis is the logarithm of 1 / value
    remark: str = ""  # on the other options that are in force


@dataclass(frozen=True)
class Model(ABC):
    """The fields are a row of the catalogue. A subclass says how to fit."""

    key: str
    name: str
    assumption: str  # a few words, beside the name
    about: str  # a sentence, for tooltips
    long_name: str = ""  # for the middle of a sentence, if `name` will not do
    sample_lesson: str = ""  # a sentence on how its samples differ from the data
    options: tuple[str, ...] = ("priors",)  # the fields of `FitOptions` that it reads
    category_options: tuple[str, ...] = ()  # those that it reads only for categories
    estimator: str = ""  # its public class, which takes those as arguments
    scikit_learn: Call | None = None  # the equivalent estimator; it may take "priors=priors"

    reads_points: ClassVar[bool] = False  # a fit reads every point, so it is slow on large data
    generative: ClassVar[bool] = False  # its fits offer a sampler
    # It keeps its points and has no parameters. Its training accuracy would flatter it, so a
    # caption gives its leave-one-out accuracy, for which it needs `left_out_scores`.
    memorises: ClassVar[bool] = False
    iterative: ClassVar[bool] = False  # a fit outlasts a frame, so it has `draft_numbers`

    def fit(self, training: Training, options: FitOptions, progress: Progress = unwatched) -> Fit:
        """Fit the model. By default each category becomes columns of 0 and 1."""
        return _as_numbers(training, lambda numbers: self.fit_numbers(numbers, options, progress))

    @abstractmethod
    def fit_numbers(self, training: Training, options: FitOptions, progress: Progress) -> Fit: ...

    def draft(self, training: Training, options: FitOptions, previous: Fit | None) -> Fit:
        """Make a quick stand-in for the fit, perhaps by continuing from an earlier one."""
        numeric = previous.numeric if previous else None
        return _as_numbers(training, lambda numbers: self.draft_numbers(numbers, options, numeric))

    def draft_numbers(self, training: Training, options: FitOptions, previous: Fit | None) -> Fit:
        return self.fit_numbers(training, options, unwatched)

    def left_out_scores(
        self, training: Training, options: FitOptions, progress: Progress
    ) -> Floats | None:
        """Return each point's (N, K) leave-one-out scores, or None if there is no closed form.

        A row of NaN means that the model must be refitted without that point.
        """
        return None

    @abstractmethod
    def counts(self, n_classes: int, d: int, options: FitOptions) -> ParameterCounts: ...

    def counts_on(self, training: Training, options: FitOptions) -> ParameterCounts:
        """Count the parameters for these features and the classes that have points."""
        n_classes = int(np.count_nonzero(training.statistics.counts))
        return self.counts(n_classes, training.width, options)

    def assumption_on(self, training: Training, options: FitOptions) -> str:
        return self.assumption

    def parameters(self, training: Training, options: FitOptions) -> int | None:
        """Return the total number of parameters, or None if there are none or only a range."""
        total = self.counts_on(training, options).total
        return total.number if total.most is None and not self.memorises else None

    def dial(self, n_rows: int, options: FitOptions) -> Dial | None:
        """Return the option that makes the model more or less flexible, if it has one."""
        return None

    def objective(self, options: FitOptions) -> tuple[str, ...]:
        """Return LaTeX for how the model is fitted, if it has no `blend`."""
        return ()

    def script_call(self, fit: Fit, options: FitOptions) -> Call | None:
        """Return how a script makes this fit, if the model has no `estimator` and a script can."""
        return None

    def blend(self, options: FitOptions) -> tuple[float, float] | None:
        """Return the pooling and shrinkage, if the model is in Friedman's family."""
        return None

    def exact_covariances(self, classes: ExactClasses, options: FitOptions) -> Fractions | None:
        """Return the (K, d, d) covariances in fractions, if the model has any."""
        return None

    @property
    def reads(self) -> tuple[str, ...]:
        """The fields of `FitOptions` on which its fits depend."""
        return (*self.options, *self.category_options)

    @property
    def noun(self) -> str:
        return self.long_name or self.name


def _as_numbers(training: Training, fit: Callable[[Training], Fit]) -> Fit:
    """Fit the columns of numbers that the training points stand for."""
    if training.expansion:
        return ExpandedFit.of(training.expansion, fit(training.expanded))
    return CodedFit.of(training, fit(training.coded)) if any(training.levels) else fit(training)


class ModelSpec(NamedTuple):
    """A model's key with only the options that it reads, so that no other option refits it."""

    key: str
    options: FitOptions

    @classmethod
    def of(cls, model: Model, options: FitOptions) -> "ModelSpec":
        return cls(model.key, FitOptions(**{name: getattr(options, name) for name in model.reads}))
