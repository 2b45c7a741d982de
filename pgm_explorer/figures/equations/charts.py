"""This package's rows in the table of charts."""

from functools import partial

from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Chart
from pgm_explorer.figures.equations.growth import parameter_growth
from pgm_explorer.figures.equations.parameters import parameter_counts
from pgm_explorer.figures.kinds import ChartKind
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.state import Scene

# Each page's name, and what it shows.
PAGES = {
    "estimates": ("Estimates", "What the model estimates from the points"),
    "bayes": ("Bayes' rule", "From each class's density to the log-odds"),
    "log-odds": ("Log-odds", "Which terms cancel when one score is taken from another"),
    "boundary": ("Boundary", "The boundary between two classes, in the present numbers"),
    "softmax": ("Softmax", "Every class's score, in the present numbers"),
}


def open_page(scene: Scene) -> str:
    return scene.what_if.page if scene.what_if.page in PAGES else next(iter(PAGES))


def _page(key: str, analysis: Analysis, canvas: Canvas) -> Chart:
    from pgm_explorer.figures.equations.sheet import equation_page  # start-up has no need of it

    return equation_page(key, analysis, canvas)


CHARTS: dict[str, ChartKind] = {
    "parameters": ChartKind("Parameter counts", parameter_counts),
    "parameter-growth": ChartKind("Parameters against dimension", parameter_growth),
    **{
        f"equations-{key}": ChartKind(f"Equations: {name}", partial(_page, key))
        for key, (name, _) in PAGES.items()
    },
}
