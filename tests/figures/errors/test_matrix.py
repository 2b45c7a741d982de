from itertools import combinations

import numpy as np
import pytest

from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.marks import Dots, Text
from pgm_explorer.scene.examples import example
from tests.figures.charts import SLIDE, TAB, TWO, figure_of, texts
from tests.scenes import scene_of

NAMES = {
    "two long": ["Did not default on the loan", "Defaulted within twelve months"],
    "three": ["setosa", "versicolor", "virginica"],
    "eleven": [f"v{k}" for k in range(11)],
    "eleven long": [f"Northern district number {k}" for k in range(11)],
}


def named(names):
    labels = np.repeat(np.arange(len(names)), 12)
    values = np.random.default_rng(0).normal(size=(len(labels), 2)) + labels[:, None]
    return scene_of(values, labels, names)


def extent(text):
    """Return the left, top, right and bottom of a text's capital letters."""
    start = text.align * text.width
    if text.upright:
        return text.x - text.drop, text.y + start - text.width, text.x + text.drop, text.y + start
    return text.x - start, text.y - text.drop, text.x - start + text.width, text.y + text.drop


@pytest.mark.parametrize("canvas", [TAB, SLIDE])
def test_the_totals_are_the_sums_of_the_rows_and_the_columns(canvas):
    plot = figure_of(example("iris"), "confusion", canvas).plots[0]
    assert texts(plot, "count") == ["49", "1", "0", "0", "36", "14", "0", "15", "35"]
    assert texts(plot, "total") == ["50", "50", "50", "49", "52", "49", "150"]


@pytest.mark.parametrize("case", ["two long", "three", "eleven"])
def test_a_slide_names_the_columns_in_full(case):
    for plot in figure_of(named(NAMES[case]), "confusion", SLIDE).plots:
        assert " ".join(texts(plot, "predicted")) == " ".join(NAMES[case])
        assert len(texts(plot, "total")) == 2 * len(NAMES[case]) + 1


def test_the_window_names_the_columns_where_there_is_room():
    assert texts(figure_of(TWO, "confusion").plots[0], "predicted") == list(TWO.class_names)
    crowded = figure_of(named(NAMES["eleven"]), "confusion").plots[0]
    assert len(texts(crowded, "count")) == 121 and not texts(crowded, "total")


@pytest.mark.parametrize("case", NAMES)
@pytest.mark.parametrize("models", [("lda",), ("lda", "qda", "nb")])
def test_no_text_is_clipped_or_printed_over_another(case, models):
    scene = named(NAMES[case]).with_study(models=models)
    for canvas in (TAB, Canvas(1400, 420), SLIDE):
        plot = figure_of(scene, "confusion", canvas).plots[0]
        boxes = [extent(mark) for mark in plot.marks if isinstance(mark, Text)]
        for dots in (mark for mark in plot.marks if isinstance(mark, Dots)):
            boxes += [(x - 1, y - 1, x + 1, y + 1) for x, y in dots.positions]
        for left, top, right, bottom in boxes:
            assert min(left, top, plot.box.width - right, plot.box.height - bottom) > -1
        for a, b in combinations(boxes, 2):
            assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
