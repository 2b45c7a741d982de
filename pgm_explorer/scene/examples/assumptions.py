"""Lessons on what each model assumes."""

from pgm_explorer.scene.examples.synthetic import Cloud, staged
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import View


def three_classes() -> Scene:
    return staged(
        Cloud(30, (-2.5, 1.4), (0.8, 1.2), 0.4),
        Cloud(30, (1.5, 1.8), (1.2, 0.8), -0.1),
        Cloud(30, (0.6, -1.9), (1.3, 1.2), 0.8),
        story="Every pane fits a Gaussian to each class and applies Bayes' rule. LDA gives all "
        "classes the same ellipse, QDA gives each its own, and naive Bayes cannot tilt them.",
        exercise="Drag a point far from its class. Which ellipses change in each pane?",
    )


def equal_covariances() -> Scene:
    return staged(
        Cloud(40, (-1.3, 0.9), (1.3, 1.2), 0.4),
        Cloud(40, (1.3, -0.6), (1.3, 1.2), 0.4),
        story="These classes have exactly the same covariance. The quadratic terms of their "
        "scores cancel, so QDA draws LDA's straight line, and its 3 extra parameters do not help.",
        exercise="Drag one point outward. QDA's boundary bends, while LDA's stays straight.",
    )


def unequal_covariances() -> Scene:
    return staged(
        Cloud(40, (-1.7, 0.3), (0.55, 0.9), -0.4),
        Cloud(40, (0.7, -0.1), (1.65, 1.8), 0.3),
        story="A is tight and B is broad. LDA averages the two into an ellipse that fits neither. "
        "QDA keeps both, wraps its boundary round A, and gets more points right.",
        exercise="Drag A's mean away from B's. How far apart must they be for LDA to catch up?",
    )


def correlated() -> Scene:
    return staged(
        Cloud(40, (0.0, 0.9), (1.7, 1.6), 0.965),
        Cloud(40, (0.1, -0.7), (1.7, 1.6), 0.965),
        view=View(selected="nb"),
        story="Neither feature alone tells these classes apart, but their difference does. LDA "
        "and QDA see the correlation and get nearly every point right. Naive Bayes takes the "
        "features one at a time and misses about a third.",
        exercise="In the Experiments tab, sample from naive Bayes to see what data it expects.",
    )


def nested() -> Scene:
    return staged(
        Cloud(40, (0.3, -0.2), (0.6, 0.6)),
        Cloud(40, (-0.25, 0.15), (1.85, 1.85)),
        view=View(selected="qda"),
        story="A lies inside B, and their means nearly coincide. A straight line can do little "
        "better than a coin toss. QDA and naive Bayes tell the classes apart by their spread, "
        "and close the boundary into a ring.",
        exercise="Drag A's mean in a small circle. LDA's line spins, while the rings hardly move.",
    )


def unequal_priors() -> Scene:
    return staged(
        Cloud(108, (-0.9, -0.4), (1.3, 1.3), -0.2),
        Cloud(12, (1.3, 0.7), (1.3, 1.3), -0.2),
        story="A is nine times as common as B, so the boundary lies far past the midpoint, close "
        "to B's mean. Over 90% of all points are right, yet about half of B is missed.",
        exercise="Under Priors, set both to 0.5. LDA's line slides to the midpoint without "
        "turning, and finds more of B at the cost of more errors overall.",
    )


def missing_number() -> Scene:
    return staged(
        Cloud(40, (-1.0, 0.8), (1.3, 1.3), 0.7),
        Cloud(40, (1.0, -0.8), (1.3, 1.3), 0.7),
        models=("lda", "logistic"),
        view=View(pinned=(0.5, 0.0), blank="y"),
        story="A new point has x₁ = 0.5 but no x₂, so it lies somewhere on the probe's line. LDA "
        "models where each class's points lie, so it can integrate x₂ out, and it gives B a "
        "posterior of only 0.64. Logistic regression has no density to integrate, and no answer.",
        exercise="Open the Probe tab, and type 0 in place of the ?. Filling the gap with the "
        "median in this way gives 0.86, which is surer than x₁ alone can justify.",
    )
