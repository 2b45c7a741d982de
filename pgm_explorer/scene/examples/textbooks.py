"""Scenes that make the point of a well-known figure, with data of their own."""

from pgm_explorer.scene.edits.squares import add_squares
from pgm_explorer.scene.examples.synthetic import Cloud, sampled, staged
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import View

_ISLR = "After James, Witten, Hastie and Tibshirani, ISLR, figure 4.9, with new data"


def bishop() -> Scene:
    return staged(
        Cloud(40, (-2.1, 1.7), (1.0, 1.1), 0.2),
        Cloud(40, (2.0, 1.7), (1.0, 1.1), 0.2),
        Cloud(40, (0.0, -2.1), (1.8, 0.9), 0.0),
        models=("lda", "qda"),
        view=View(selected="qda"),
        story="A and B have the same covariance, and C has another. In the QDA pane the boundary "
        "between A and B is therefore straight, while both boundaries with C curve. A boundary's "
        "shape depends only on its own two classes.",
        exercise="Drag A's mean: the line stays straight. Now drag a single point of A.",
        credit="After Bishop, PRML, figure 4.11, with new data",
    )


def esl() -> Scene:
    shape = (1.3, 1.1), 0.45
    return sampled(
        49,
        Cloud(30, (-2.4, 0.3), *shape),
        Cloud(30, (1.9, 2.1), *shape),
        Cloud(30, (1.0, -1.9), *shape),
        models=("lda", "qda"),
        story="Three Gaussians share one covariance, so the dashed Bayes boundaries are straight "
        "and meet in a point. From 30 points of each class, LDA comes within one percentage point "
        "of the Bayes error. The tilt keeps the lines from being perpendicular bisectors.",
        exercise="In the Experiments tab, draw 15 points from the truth, and then 1,500.",
        credit="After Hastie, Tibshirani and Friedman, ESL, figure 4.5, with new data",
    )


def esl_squares() -> Scene:
    return add_squares(
        sampled(
            7,
            Cloud(70, (-1.7, 0.3), (1.1, 1.7), 0.4),
            Cloud(70, (0.0, 0.0), (0.6, 0.6), 0.0),
            Cloud(70, (1.7, -0.3), (1.1, 1.7), -0.4),
            models=("lda", "logistic"),
            story="Both models are linear, and yet their boundaries curve. They are fitted to five "
            "features: the two coordinates, their squares and their product. A boundary that is "
            "flat in those five dimensions is a conic in the plane, as QDA's is.",
            exercise="Switch off Add squares and product in the Models menu, and add a QDA pane.",
            credit="After Hastie, Tibshirani and Friedman, ESL, figure 4.6, with new data",
        )
    )


def islr_shared() -> Scene:
    return sampled(
        264,
        Cloud(20, (-1.3, 0.6), (1.7, 1.5), 0.6),
        Cloud(20, (1.2, -0.6), (1.7, 1.5), 0.6),
        models=("lda", "qda"),
        story="The true classes share a covariance, so the dashed Bayes boundary is straight. LDA "
        "lies close to it. QDA bends to follow the noise in this sample, and has the higher true "
        "error.",
        exercise="In the Experiments tab, run the learning curves. When does QDA catch up?",
        credit=_ISLR,
    )


def islr_separate() -> Scene:
    return sampled(
        24,
        Cloud(40, (-1.2, -1.2), (0.9, 0.9), 0.5),
        Cloud(40, (0.6, 0.5), (1.8, 1.7), -0.6),
        models=("lda", "qda"),
        view=View(selected="qda"),
        story="The true classes tilt opposite ways, so the dashed Bayes boundary curves. QDA "
        "follows it and has the lower true error. No amount of data lets LDA's line bend.",
        exercise="In the Experiments tab, draw 5,000 points. Which model reaches the Bayes error?",
        credit=_ISLR,
    )
