"""The table of models. Menus, flags, panes and contract tests all read it."""

from collections.abc import Iterable

from pgm_explorer.models.families.gaussian import GaussianModel, NaiveBayesModel
from pgm_explorer.models.families.logistic import LogisticModel
from pgm_explorer.models.families.mixture import MixtureModel
from pgm_explorer.models.families.nearest import NearestMeanModel
from pgm_explorer.models.families.neighbours import NeighboursModel
from pgm_explorer.models.model import Call, Model

_DISCRIMINANT, _PRIORS = "sklearn.discriminant_analysis", "priors=priors"
_ROWS: tuple[Model, ...] = (
    GaussianModel(
        "lda",
        "LDA",
        "shared Σ",
        "All classes share one covariance, so the boundaries are straight.",
        sample_lesson="LDA gives every class the same shape, so its ghosts lose the classes' "
        "separate shapes.",
        estimator="LDA",
        # The other solvers weight the pooled covariance by the priors.
        scikit_learn=Call(_DISCRIMINANT, "LinearDiscriminantAnalysis", ('solver="svd"', _PRIORS)),
        corner=(1, 0),
    ),
    GaussianModel(
        "qda",
        "QDA",
        "full Σₖ",
        "Each class has a covariance of its own, so the boundaries can curve.",
        sample_lesson="QDA keeps each class's spread and tilt, so its ghosts lose only the "
        "shapes that a Gaussian cannot have.",
        estimator="QDA",
        scikit_learn=Call(_DISCRIMINANT, "QuadraticDiscriminantAnalysis", (_PRIORS, "tol=0")),
        corner=(0, 0),
    ),
    NaiveBayesModel(
        "nb",
        "Naive Bayes",
        "diagonal Σₖ",
        "The features are independent within a class, so no ellipse can tilt.",
        sample_lesson="Naive Bayes draws each feature on its own, so its ghosts lose the "
        "correlation.",
        estimator="GaussianNB",
        scikit_learn=Call("sklearn.naive_bayes", "GaussianNB", (_PRIORS, "var_smoothing=0")),
        corner=(0, 1),
        category_options=("smoothing",),
    ),
    GaussianModel(
        "rda",
        "RDA blend",
        "regularised Σₖ",
        "Regularised discriminant analysis: any blend of the covariances of QDA, LDA, "
        "naive Bayes and diagonal LDA, set by its pooling and shrinkage.",
        sample_lesson="The blend's ghosts lose the separate shapes as pooling grows, and the "
        "correlation as shrinkage grows.",
        options=("pooling", "shrinkage", "priors", "unbiased"),
        estimator="RDA",
    ),
    LogisticModel(
        "logistic",
        "Logistic",
        "no Gaussians",
        "Logistic regression fits P(C | x) directly and never models where a class's points lie, "
        "so it has no means, no ellipses and nothing to sample from.",
        long_name="logistic regression",
        estimator="LogisticRegression",
        scikit_learn=Call(
            "sklearn.linear_model",
            "LogisticRegression",
            ("C=np.inf", 'solver="newton-cg"', "tol=1e-10", "max_iter=1000"),
        ),
    ),
    NearestMeanModel(
        "nearest",
        "Nearest mean",
        "Σ = σ²I",
        "All classes share one round Gaussian, so with equal priors the nearest mean wins. "
        "Unlike the other models it depends on the units.",
        long_name="nearest mean",
        sample_lesson="Nearest mean gives every class one circle, so its ghosts lose all shape.",
        estimator="NearestMean",
    ),
    NeighboursModel(
        "knn",
        "Neighbours",
        "a vote of the nearest points",
        "The k nearest training points vote. It assumes no shape and keeps every point, so it has "
        "no parameters, no ellipses and nothing to sample from.",
        long_name="the nearest-neighbours model",
    ),
    MixtureModel(
        "mixture",
        "Mixture",
        "several Gaussians for each class",
        "Each class is a weighted sum of M Gaussians, fitted by EM, so it can have several "
        "clusters or a bent shape.",
        long_name="the mixture",
        sample_lesson="The mixture first picks one of the class's Gaussians by its weight, so its "
        "ghosts keep separate clusters.",
    ),
)
MODELS = {model.key: model for model in _ROWS}
DEFAULT_MODELS = ("lda", "qda", "nb")


def reads_option(keys: Iterable[str], option: str) -> bool:
    return any(option in MODELS[key].reads for key in keys)
