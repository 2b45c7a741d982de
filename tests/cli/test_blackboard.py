from dataclasses import replace

import pytest
from pypdf import PdfReader

from pgm_explorer.export.pages import compose
from pgm_explorer.export.settings import available_charts
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.edits.view import set_models, set_one_feature
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.settings import Slide


@pytest.fixture
def table(tmp_path):
    (tmp_path / "a.csv").write_text("x,class\n0,A\n0.1,A\n0.3,A\n1,B\n2,B\n")
    return tmp_path / "a.csv"


def test_fit_gives_fractions_and_the_boundary(report, table):
    models = report("fit", table, "--models", "lda", "logistic", "--exact", "--priors", 0.5, 0.5)[
        "models"
    ]
    variance = [["41/375"]]
    assert models["lda"]["exact"] == {
        "priors": ["1/2"] * 2,
        "means": [["2/15"], ["3/2"]],
        "covariances": [variance] * 2,
    }
    assert models["lda"]["boundary"] == pytest.approx([(2 / 15 + 3 / 2) / 2])
    assert models["logistic"]["exact"]["means"] is None


def test_fractions_stop_at_their_limit(run):
    status, _, err = run("fit", "--example", "penguins", "--exact")
    assert status == 1 and "too large for fractions" in err


def test_export_takes_charts_and_a_title(run, table, tmp_path):
    out = tmp_path / "a.pdf"
    assert not run(
        "export", "--example", "iris", "--charts", "surface", "whitened", "--title", "$5", "-o", out
    )[0]
    first, second = (page.extract_text() for page in PdfReader(out).pages)
    assert "$5" in first and "whitened" in second
    status, _, err = run("export", table, "--charts", "surface", "-o", out)
    assert status == 1 and "no chart surface" in err


@pytest.mark.parametrize("alone", [False, True])
def test_given_parameters_leave_no_page_asking_for_points(alone):
    scene = set_one_feature(set_models(example("given"), MODELS), alone)
    counting = ("roc", "rates", "thresholds", "pooling", "columns", "variance", "learning-curves")
    charts = tuple(key for key in available_charts(scene) if key not in counting)
    document = compose(replace(scene, slide=Slide(charts)), "pdf")
    assert tuple(page.chart for page in document.pages) == charts
    assert not any("pending" in text.text for page in document.pages for text in page.draw().texts)
