"""Each model's confusion matrix, accuracy and log loss."""

from pgm_explorer.base.formatting import number, percent
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Chart
from pgm_explorer.figures.errors.matrix import confusion_panel
from pgm_explorer.figures.panes.captions import class_keys
from pgm_explorer.figures.plotting.labels import notice
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.metrics import accuracy
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.errors import Assessments, evaluate
from pgm_explorer.scene.settings import ErrorSettings, Test

NO_POINTS = "Place some points to see how often each model is wrong."
UNTESTED: dict[Test, str] = {
    "training": NO_POINTS,
    "folds": "Cross-validation needs at least two points.",
    "held_out": "No point is held out. Choose Shuffle to hold some out, once a class has several.",
}


def confusion_matrices(analysis: Analysis, canvas: Canvas) -> Chart:
    """The matrices count the chosen test. Under them, training stands beside an honest test."""
    scene, settings = analysis.scene, analysis.scene.errors
    if not len(analysis.present):
        return notice(NO_POINTS, canvas)
    tests: list[Test] = ["training", "held_out" if settings.test == "held_out" else "folds"]
    outcomes = {test: evaluate(analysis, test) for test in tests}
    if (chosen := outcomes[settings.test]) == {}:
        return notice(UNTESTED[settings.test], canvas)
    panels = [
        confusion_panel(
            f"confusion-{key}",
            chosen[key].confusion_at(analysis.bias) if chosen else None,
            scene.classes,
            canvas,
            title=MODELS[key].name,
            subtitle=short_name(settings, settings.test),
            captions=tuple(_scores(analysis, key, test, outcomes[test]) for test in tests),
        )
        for key in scene.models
    ]
    legend = tuple(class_keys(analysis, canvas)[: len(analysis.present)])
    return Chart(
        panels,
        legend,
        footer=threshold_statement(analysis),
        columns=len(panels) if canvas.style.live else 3,
    )


def short_name(settings: ErrorSettings, test: Test) -> str:
    names = {
        "training": "training",
        "folds": f"{settings.usable_folds}-fold",
        "held_out": "held out",
    }
    return names[test]


def threshold_statement(analysis: Analysis) -> str:
    if not analysis.bias.any():
        return ""
    name = analysis.scene.classes[analysis.present[0]].name
    threshold = analysis.scene.errors.usable_threshold
    return f"{name} is chosen where its posterior is {threshold:.2f} or more."


def _scores(
    analysis: Analysis, key: str, test: Test, outcome: Assessments | None
) -> tuple[str, ...]:
    name = short_name(analysis.scene.errors, test)
    if not outcome:
        return (f"{name}: {'pending…' if outcome is None else 'too few points'}",)
    share = percent(accuracy(outcome[key].confusion_at(analysis.bias)))
    crowded = len(analysis.scene.models) > 3
    return f"{name}: {share}", f"{'' if crowded else 'log '}loss {number(outcome[key].log_loss)}"
