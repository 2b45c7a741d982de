"""The built-in scenes. Listing them builds none."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import listed
from pgm_explorer.scene.examples import (
    assumptions,
    blackboard,
    datasets,
    flexible,
    pitfalls,
    textbooks,
)
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.state import Scene


@dataclass(frozen=True)
class Example:
    name: str
    title: str
    summary: str  # what it shows, in a few words
    build: Callable[[], Scene]


GROUPS: dict[str, tuple[Example, ...]] = {
    "What the models assume": (
        Example(
            "three-classes",
            "Three classes",
            "LDA, QDA and naive Bayes side by side",
            assumptions.three_classes,
        ),
        Example(
            "equal-covariances",
            "Equal covariances",
            "QDA draws LDA's straight line",
            assumptions.equal_covariances,
        ),
        Example(
            "unequal-covariances",
            "Unequal covariances",
            "QDA's boundary wraps round the tighter class",
            assumptions.unequal_covariances,
        ),
        Example(
            "correlated",
            "Correlated features",
            "Correlation defeats naive Bayes",
            assumptions.correlated,
        ),
        Example(
            "nested",
            "A class inside another",
            "Classes that differ only in their spread",
            assumptions.nested,
        ),
        Example(
            "unequal-priors",
            "Unequal priors",
            "The boundary moves toward the rare class",
            assumptions.unequal_priors,
        ),
        Example(
            "missing-number",
            "A missing number",
            "A generative model predicts from the feature that is left",
            assumptions.missing_number,
        ),
    ),
    "At the blackboard": (
        Example(
            "one-feature",
            "One feature",
            "Two densities, their posteriors and the errors",
            blackboard.one_feature,
        ),
        Example("given", "Given parameters", "μ, Σ and π with no points", blackboard.given),
        Example(
            "by-hand", "By hand, in fractions", "Seven points, and every step", blackboard.by_hand
        ),
        Example(
            "worksheet",
            "A worksheet",
            "Questions to print, and their answer key",
            blackboard.worksheet,
        ),
    ),
    "The geometry": (
        Example(
            "nearest-mean",
            "Nearest mean",
            "A round Σ gives the perpendicular bisector",
            blackboard.nearest_mean,
        ),
        Example(
            "surface",
            "Densities as hills",
            "The boundary lies under the valley",
            blackboard.surface,
        ),
        Example(
            "projection",
            "Fisher's direction",
            "The best direction is not the line through the means",
            blackboard.projection,
        ),
        Example(
            "whitened",
            "Whitening",
            "Make the ellipse round, and LDA is nearest mean",
            blackboard.whitened,
        ),
    ),
    "Where they go wrong": (
        Example(
            "few-points",
            "Too few points for QDA",
            "QDA overfits a small sample",
            pitfalls.few_points,
        ),
        Example(
            "nearly-singular",
            "A nearly singular class",
            "The blend widens an ellipse that is too thin",
            pitfalls.nearly_singular,
        ),
        Example(
            "outlier",
            "An outlier",
            "A far point turns LDA but not logistic regression",
            pitfalls.outlier,
        ),
        Example(
            "two-clusters",
            "A class with two clusters",
            "No Gaussian fits it",
            pitfalls.two_clusters,
        ),
        Example(
            "separable",
            "Separable classes",
            "Logistic regression has no best fit",
            pitfalls.separable,
        ),
    ),
    "Beyond one Gaussian": (
        Example(
            "mixture",
            "Two cures for two clusters",
            "A mixture and the nearest neighbours both fit them",
            flexible.mixture,
        ),
        Example("em", "EM, step by step", "Two clusters of eruptions with no classes", flexible.em),
        Example(
            "local-optimum",
            "A poor start for EM",
            "It converges to a local maximum",
            flexible.local_optimum,
        ),
        Example(
            "neighbours",
            "One neighbour or a hundred",
            "k = 1 overfits, and k = 100 underfits",
            flexible.neighbours,
        ),
    ),
    "From the textbooks": (
        Example(
            "bishop-4-11",
            "Straight and curved boundaries (Bishop 4.11)",
            "Only classes of one shape meet in a line",
            textbooks.bishop,
        ),
        Example(
            "esl-4-5",
            "LDA and the Bayes boundary (ESL 4.5)",
            "A small sample comes close to the truth",
            textbooks.esl,
        ),
        Example(
            "esl-4-6",
            "LDA that bends (ESL 4.6)",
            "Squares and a product make a linear model quadratic",
            textbooks.esl_squares,
        ),
        Example(
            "islr-4-9-left",
            "When LDA wins (ISLR 4.9)",
            "The true boundary is straight",
            textbooks.islr_shared,
        ),
        Example(
            "islr-4-9-right",
            "When QDA wins (ISLR 4.9)",
            "The true boundary curves",
            textbooks.islr_separate,
        ),
    ),
    "Real data": (
        Example(
            "iris", "Iris", "150 flowers: the features matter more than the model", datasets.iris
        ),
        Example(
            "penguins",
            "Palmer penguins",
            "344 birds: three species of much the same shape",
            datasets.penguins,
        ),
        Example("wine", "Wine", "178 wines: Fisher's axes in 13 columns", datasets.wine),
    ),
    "Words": (
        Example(
            "words-tiny",
            "Five tiny documents",
            "Small enough to check by hand",
            datasets.words_tiny,
        ),
        Example(
            "words-spam", "Spam or not", "Each word adds its own evidence", datasets.words_spam
        ),
    ),
}
EXAMPLES = {entry.name: entry for group in GROUPS.values() for entry in group}
FIRST_EXAMPLE = "three-classes"
LECTURE, LECTURE_TITLE = "lecture", "A whole lecture"
LECTURE_SUMMARY = "From Bayes' rule to naive Bayes on words, with speaker notes"


def example(name: str) -> Scene:
    if name not in EXAMPLES:
        raise InputError(
            f"There is no example {name}. Choose from {listed([LECTURE, *EXAMPLES], 99)}."
        )
    return replace(EXAMPLES[name].build(), title=EXAMPLES[name].title)


def example_lecture(name: str) -> Lecture:
    """Return the built-in lecture, or any other example as a lecture of one slide."""
    if name != LECTURE:
        return Lecture((example(name),))
    from pgm_explorer.scene.examples.lecture import lecture

    return lecture()
