from pgm_explorer.scene.examples import EXAMPLES


def test_examples_are_listed_one_to_a_line(run):
    status, out, _ = run("examples")
    assert status == 0
    assert [line.split()[0] for line in out.splitlines()] == ["lecture", *EXAMPLES]
    assert len(EXAMPLES) >= 12


def test_the_blend_flags_reach_a_corner(report):
    call = "fit --example iris --models rda nb --pooling 0 --shrinkage 1"
    models = report(*call.split())["models"]
    assert models["rda"] == models["nb"]


def test_a_scenes_blend_stays_unless_a_flag_changes_it(report):
    call = ("fit", "--example", "nearly-singular")
    assert report(*call)["models"]["rda"]["parameters"] is None
    assert report(*call, "--pooling", 1)["models"]["rda"]["parameters"] == 7


def test_logistic_regression_is_reported_without_gaussians(run, report):
    call = ("fit", "--example", "iris", "--features", "all", "--models", "logistic")
    model = report(*call)["models"]["logistic"]
    assert (model["means"], model["covariances"], model["parameters"]) == (None, None, 10)
    status, out, err = run(*call)
    assert status == 0 and "Logistic" in out and "ridge of 0.001" in err


def test_a_blend_out_of_range_is_refused(run):
    status, _, err = run("fit", "--example", "iris", "--models", "rda", "--pooling", 2)
    assert (status, err) == (1, "pgm-explorer: --pooling must be a number from 0 to 1.\n")
