"""Lessons on where the models go wrong."""

import numpy as np

from pgm_explorer.scene.edits.points import add_points
from pgm_explorer.scene.examples.synthetic import Cloud, sampled, staged
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import Bounds, View


def few_points() -> Scene:
    return sampled(
        52,
        Cloud(5, (-1.7, -0.5), (1.4, 1.4), 0.1),
        Cloud(5, (1.7, 0.6), (1.4, 1.4), 0.1),
        models=("lda", "qda"),
        view=View(selected="qda"),
        story="Five points are too few to estimate a covariance. QDA overfits them: it gets "
        "all ten right, yet strays far from the dashed Bayes boundary. Its true error is far "
        "above LDA's.",
        exercise="In the Experiments tab, choose Variance and compare the two fans of boundaries.",
    )


def nearly_singular() -> Scene:
    return staged(
        Cloud(40, (-1.5, 1.0), (1.2, 1.3), 0.1),
        Cloud(6, (1.9, -1.6), (1.1, 1.0), 0.995),
        models=("lda", "qda", "rda"),
        view=View(selected="rda"),
        story="B's six points lie almost on a line, so QDA gives B a very thin ellipse and "
        "predicts A on both sides of it. The blend mixes in some of the shared covariance, which "
        "gives B a sensible width.",
        exercise="Click the heading RDA blend, and drag the dot to the QDA corner and slowly out "
        "again.",
    )


def outlier() -> Scene:
    scene = staged(
        Cloud(20, (-2.7, 0.0), (1.0, 1.3)),
        Cloud(20, (0.1, 0.0), (1.0, 1.3)),
        models=("lda", "logistic"),
        view=View(Bounds(-8, 12, -4.5, 8)),
        story="One point of B lies far out, on the correct side. It drags B's mean and the shared "
        "covariance with it, and LDA's line turns. Logistic regression was already sure of that "
        "point, so its line does not move.",
        exercise="Drag the far point back to its class, and then across to the wrong side.",
    )
    return add_points(scene, np.array([[11.0, 7.0]]), 1)


def two_clusters() -> Scene:
    return staged(
        Cloud(20, (-2.9, 0.2), (0.5, 0.6)),
        Cloud(20, (2.7, 1.8), (0.5, 0.6)),
        Cloud(35, (0.1, -0.7), (0.7, 1.3), -0.2),
        labels=(0, 0, 1),
        view=View(selected="qda"),
        story="A has two clusters, and no Gaussian has two peaks. Every model puts A's mean in "
        "the gap, where A has no points at all. The classes do not overlap, yet each model makes "
        "mistakes.",
        exercise="Erase one of A's clusters, add a class, and spray the cluster back in as C.",
    )


def separable() -> Scene:
    return staged(
        Cloud(25, (-2.3, 0.9), (0.9, 1.2), 0.2),
        Cloud(25, (2.5, -0.7), (0.9, 1.2), 0.2),
        models=("lda", "logistic"),
        view=View(selected="logistic"),
        story="A line separates these classes perfectly, so logistic regression has no best fit: "
        "larger weights always fit better. Only a small ridge penalty keeps them finite. LDA "
        "needs no such help.",
        exercise="Drag one point deep into the other class. The note about the ridge disappears, "
        "and the colours soften.",
    )
