"""The table of models. Menus, flags, panes and contract tests all read it."""

from dataclasses import dataclass, replace

from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.models.fit import Fit, FitOptions, Training
from pgm_explorer.models.gaussian import fit_gaussians
from pgm_explorer.models.logistic import fit_logistic


@dataclass(frozen=True)
class Structure:
    """Which covariance entries a Gaussian model estimates."""

    shared: bool
    diagonal: bool

    def covariance_parameters(self, n_classes: int, d: int) -> int:
        each = d if self.diagonal else d * (d + 1) // 2
        return each * (min(n_classes, 1) if self.shared else n_classes)

    @property
    def covariance_formula(self) -> str:
        return ("" if self.shared else "K") + ("d" if self.diagonal else "d(d+1)/2")


@dataclass(frozen=True)
class GaussianModel:
    """A member of Friedman's family. What it leaves as None, the options choose."""

    key: str
    name: str
    assumption: str
    about: str  # a sentence, for tooltips
    pooling: float | None = None
    shrinkage: float | None = None
    # Whether a fit reads every point, and so is slow on large data.
    reads_points: bool = False

    def fit(self, training: Training, options: FitOptions, progress: Progress = unwatched) -> Fit:
        return fit_gaussians(training, self._settled(options))

    def structure(self, options: FitOptions) -> Structure | None:
        """None between the corners of the family, where entries are neither free nor fixed."""
        options = self._settled(options)
        if {options.pooling, options.shrinkage} <= {0, 1}:
            return Structure(options.pooling == 1, options.shrinkage == 1)
        return None

    def parameters(self, n_classes: int, d: int, options: FitOptions) -> int | None:
        """The headline count: means and covariances, without the K - 1 priors."""
        structure = self.structure(options)
        return n_classes * d + structure.covariance_parameters(n_classes, d) if structure else None

    def _settled(self, options: FitOptions) -> FitOptions:
        if self.pooling is None or self.shrinkage is None:
            return options
        return replace(options, pooling=self.pooling, shrinkage=self.shrinkage)


@dataclass(frozen=True)
class LogisticModel:
    """It models no class's distribution, so it has no means, no covariances and no samples."""

    key: str
    name: str
    assumption: str
    about: str
    reads_points: bool = True

    def fit(self, training: Training, options: FitOptions, progress: Progress = unwatched) -> Fit:
        return fit_logistic(training, options, progress)

    def structure(self, options: FitOptions) -> None:
        return None

    def parameters(self, n_classes: int, d: int, options: FitOptions) -> int:
        """All of them: the intercepts hold the priors."""
        return max(n_classes - 1, 0) * (d + 1)


Model = GaussianModel | LogisticModel

_ROWS: tuple[Model, ...] = (
    GaussianModel(
        "lda",
        "LDA",
        "shared Σ",
        "All classes share one covariance, so the boundaries are straight.",
        pooling=1,
        shrinkage=0,
    ),
    GaussianModel(
        "qda",
        "QDA",
        "full Σₖ",
        "Each class has a covariance of its own, so the boundaries can curve.",
        pooling=0,
        shrinkage=0,
    ),
    GaussianModel(
        "nb",
        "Naive Bayes",
        "diagonal Σₖ",
        "The features are independent within a class, so no ellipse can tilt.",
        pooling=0,
        shrinkage=1,
    ),
    GaussianModel(
        "rda",
        "RDA blend",
        "regularised Σₖ",
        "Regularised discriminant analysis: any mixture of the covariances of QDA, LDA, "
        "naive Bayes and diagonal LDA, chosen on a pad.",
    ),
    LogisticModel(
        "logistic",
        "Logistic",
        "no Gaussians",
        "Logistic regression fits P(C | x) directly and never models where a class's points lie, "
        "so it has no means, no ellipses and nothing to sample from.",
    ),
)
MODELS = {model.key: model for model in _ROWS}
DEFAULT_MODELS = ("lda", "qda", "nb")
