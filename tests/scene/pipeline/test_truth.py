from dataclasses import replace

import pytest

from pgm_explorer.export.pages import compose
from pgm_explorer.export.settings import available_charts
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.edits.view import set_models, set_one_feature
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.settings import Slide


@pytest.mark.parametrize("one_feature", [False, True])
def test_given_parameters_leave_no_page_asking_for_points(one_feature):
    scene = set_one_feature(set_models(example("given"), MODELS), one_feature)
    counting = (
        "roc",
        "rates",
        "thresholds",
        "pooling",
        "extremes",
        "em",
        "columns",
        "variance",
        "learning-curves",
    )
    charts = tuple(key for key in available_charts(scene) if key not in counting)
    document = compose(replace(scene, slide=Slide(charts)), "pdf")
    assert tuple(page.chart for page in document.pages) == charts
    assert not any("pending" in text.text for page in document.pages for text in page.draw().texts)
