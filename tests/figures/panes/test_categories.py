import numpy as np
import pytest

from pgm_explorer.scene.analysis import Analysis
from tests.figures.charts import pane_marks, slide_of
from tests.scenes import WEATHER, mixed_table, opened_text


def test_two_categories_give_cells_with_counts_and_posteriors():
    scene = opened_text(WEATHER).with_options(smoothing=0.0)
    figure = slide_of(scene)
    assert (scene.plane.names, scene.models) == (("sky", "air"), ("nb",))
    assert sum(int(mark.text) for mark in pane_marks(figure, "count")) == 14
    assert [mark.text for mark in pane_marks(figure, "posterior")][8:10] == [
        "78%",
        "22%",
    ]  # sun, damp


@pytest.mark.parametrize(
    ("n_levels", "wording"), [(9, "with counts"), (20, "with areas for counts")]
)
def test_the_legend_promises_only_what_small_cells_show(n_levels, wording):
    rows = [f"a{n % n_levels},b{n // n_levels % n_levels},{'pq'[n % 7 < 3]}" for n in range(900)]
    figure = slide_of(opened_text("\n".join(["x,y,class", *rows]), features=("x", "y")))
    assert wording in [text.text for text in figure.texts]
    assert sum(int(mark.text) for mark in pane_marks(figure, "count")) == 900 * (n_levels == 9)


@pytest.mark.parametrize("pane", range(3))
def test_in_a_band_the_boundary_lies_where_the_posterior_is_a_half(pane):
    scene = opened_text(mixed_table(), features=("minutes", "route"))
    figure = slide_of(scene)
    (boundary,) = pane_marks(figure, "boundary", pane)
    places = figure.plots[pane].viewport.to_data(np.concatenate(boundary.paths))
    assert set(places[:, 1].round()) == {0, 1, 2}
    posteriors = (
        Analysis(scene)
        .fit(scene.models[pane])
        .posterior(np.column_stack([places[:, 0], places[:, 1].round()]))
    )
    np.testing.assert_allclose(posteriors, 0.5, atol=1e-6)
