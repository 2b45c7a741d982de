"""A finished lecture on generative classifiers."""

from dataclasses import replace
from typing import Any

import numpy as np

from pgm_explorer.scene.annotations import Annotation
from pgm_explorer.scene.edits.classes import set_priors
from pgm_explorer.scene.edits.experiments import configure
from pgm_explorer.scene.edits.probe import pin_probe
from pgm_explorer.scene.edits.view import set_models
from pgm_explorer.scene.examples import assumptions, blackboard, datasets, flexible, pitfalls, words
from pgm_explorer.scene.examples.synthetic import Cloud, staged
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.settings import EquationSettings, Layers, Slide
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import Bounds


def lecture() -> Lecture:
    line = set_models(blackboard.one_feature(), ["qda"])
    shape = (1.3, 1.0), 0.5
    two = staged(
        Cloud(60, (-1.7, 0.7), *shape),
        Cloud(60, (1.5, -0.8), *shape),
        models=("lda",),
        layers=Layers(rings=False),
    )
    two = two.with_view(bounds=Bounds(-5.5, 5.5, -3.8, 3.8))
    three = replace(assumptions.three_classes(), layers=Layers(rings=False))
    means = (
        Annotation(
            rf"$\mu_{k + 1}$",
            mean=k,
            offset=(side * 3.9, -side * 1.9),
            arrow=True,
            step="means",
            typeset=True,
        )
        for k, side in enumerate((-1, 1))
    )
    crossing = Annotation(
        "the higher curve wins",
        at=(0.33, 0.32),
        offset=(2.6, 0.62),
        arrow=True,
        step="boundary",
        axes=line.axes,
    )
    return Lecture(
        (
            _slide(
                replace(line, annotations=(crossing,)),
                "Bayes' rule in one dimension",
                "Ask the students where the threshold belongs. Each curve is a density times "
                "its prior. Dividing by their sum gives the posteriors below.\n"
                "The shaded areas are the errors, and no other threshold makes them smaller. Why "
                "does B win again, far to the left?",
                steps=True,
            ),
            _slide(
                pin_probe(set_models(line, ["lda"]), np.array([0.0, 0])),
                "The posterior is the sigmoid of the log-odds",
                "Read one row aloud: prior times likelihood is the joint.\n"
                "Only the ratio of the two joints matters. Its logarithm is a, and the posterior "
                "is σ(a), whatever the densities are.",
                "probe",
            ),
            _slide(
                replace(two, annotations=tuple(means)),
                r"A shared $\Sigma$ gives the line $\mathbf{w}^\top \mathbf{x} + w_0 = 0$",
                "Both classes get the same ellipse. Before the last step, ask whether the boundary "
                "will be perpendicular to the line between the means.\n"
                "It is not: w is Σ⁻¹ times their difference. Drag a mean to show it, and press R.",
                steps=True,
                typeset_title=True,
            ),
            _slide(
                two,
                "Why the boundary is straight",
                "Expand both scores. The quadratic term and the determinant are the same in each, "
                "so they cancel, and what is left is linear in x.",
                "equations-log-odds",
                steps=True,
            ),
            _slide(
                set_priors(two, [0.95, 0.05]),
                "Priors slide the boundary, and do not turn it",
                "The points are those of two slides ago, but B is now rare. Only w₀ has changed, "
                "by ln 19.\nPress F9 and move the slider. Which way will the line go?",
            ),
            _slide(
                set_models(three, ["lda"]),
                "K classes: a softmax of linear scores",
                "Each class has its own weights. The largest score wins, and the softmax turns the "
                "scores into posteriors. With two classes it is the sigmoid again.",
                "equations-softmax",
                steps=True,
            ),
            _slide(
                set_models(three, ["lda"]),
                "Maximum likelihood is counting and averaging",
                "There is no search: a share for each prior, an average for each mean, and the "
                "average outer product for Σ. One pass over the data gives them all.",
                "equations-estimates",
                steps=True,
            ),
            _slide(
                three,
                "QDA and naive Bayes assume other covariances",
                "The means are the same in all three panes. Stop at the ellipses, and ask for each "
                "boundary.\nQDA's ellipses differ, so its boundaries curve. Those of naive Bayes "
                "cannot tilt.",
                steps=True,
            ),
            _slide(
                replace(three, equations=EquationSettings(n_features=10)),
                "What each assumption costs, with 10 features",
                "QDA needs 195 numbers, LDA 85 and naive Bayes 60. A covariance grows with the "
                "square of d, so with little data the simpler model often wins.",
                "parameters",
            ),
            _slide(
                configure(
                    set_models(assumptions.correlated(), ["qda", "nb"]), model_samples=200
                ).with_view(experiment="sample"),
                "A generative model can be sampled",
                "The outlines are new points: a class from the priors, then a point from its "
                "Gaussian. Naive Bayes has lost the correlation. Press G to draw again.",
            ),
            _slide(
                datasets.penguins(),
                "A real table: three species of penguin",
                "The three ellipses have much the same shape, so LDA does about as well as QDA. "
                "The rings mark the birds that each model gets wrong.",
            ),
            _slide(
                pitfalls.outlier(),
                "LDA against logistic regression",
                "Both draw a line, but logistic regression fits only the posterior. The far point "
                "moves a mean and stretches Σ, so it turns LDA's line and not the other.\n"
                "Drag it back to its class, and the lines agree.",
            ),
            _slide(
                flexible.mixture(),
                "When one Gaussian is not enough",
                "Ask where QDA has put A's mean. No point of A is there.\n"
                "The generative cure is a sum of Gaussians for each class. The neighbours model "
                "no density at all: they keep every point, and let the nearest five vote.",
            ),
            _slide(
                flexible.em().with_view(experiment="none"),
                "EM fits a mixture, a step at a time",
                "Nobody says which Gaussian made which point. The E step guesses, in shares, and "
                "the M step is counting and averaging again, weighted by those shares.\n"
                "The log-likelihood never falls. Could another start have ended higher?",
                "em",
                steps=True,
            ),
            _slide(
                words.tiny(),
                "Naive Bayes on words: count, and add one",
                "Each class is a bag of words. Adding λ = 1 to every count keeps a word that a "
                "class never used from ruling it out.",
                "words-vocabulary",
            ),
            _slide(
                words.spam(),
                "Each word adds its own evidence",
                "Start from the prior, and ask which class each word favours before it appears.\n"
                "The sum is the log-odds, so this too is a linear classifier. Click the message to "
                "type another.",
                "words-waterfall",
                steps=True,
            ),
        )
    )


def _slide(scene: Scene, title: str, notes: str, chart: str = "", **more: Any) -> Scene:
    slide = Slide(charts=(chart,) if chart else (), title=title, notes=notes, **more)
    return replace(scene, slide=slide, title="Generative classifiers", story="", exercise="")
