from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageSequence

from pgm_explorer.export.files import export_scene
from pgm_explorer.export.pages import compose
from pgm_explorer.export.render.printer import Printer
from pgm_explorer.scene.settings import Slide
from tests.scenes import blobs, hard_scenes, scene_of

SCENE = scene_of(*blobs(n=200))


def animated(scene=SCENE, **settings):
    return replace(scene, slide=Slide(width=320, height=180, **settings))


def test_a_gif_has_one_palette_a_white_page_and_the_right_frames(tmp_path):
    scene, shares = animated(panes=("lda",)), []
    export_scene(scene, tmp_path / "a.gif", shares.append)
    assert shares == sorted(shares) and len(set(shares)) > 25
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.size == (320, 180) and gif.info["loop"] == 0
        frames = [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(gif)]
    assert len(frames) == 48 and np.array_equal(frames[10], frames[-10])
    assert len(np.unique(np.array(frames) @ [1, 256, 65536])) <= 255
    assert all((frame[0] == 255).all() for frame in frames)
    assert len({frame[:, :20].tobytes() for frame in frames}) == 1  # the y axis
    true = np.asarray(Printer(transparent=False).bitmap(compose(scene, "gif").pages[17].draw()))
    assert np.abs(frames[17] - true.astype(int)).mean() < 1
    assert np.abs(frames[0] - true.astype(int)).mean() > 2


def test_the_sweep_moves_one_prior_and_keeps_the_others_in_proportion():
    pages = compose(animated(swept_class=1), "gif").pages
    priors = np.array([page.analysis.fit("lda").priors for page in pages])
    np.testing.assert_allclose(priors[[0, 12, -1], 1], [0.01, 0.5, 0.99])
    np.testing.assert_allclose(priors[:, 0] / priors[:, 2], 67 / 66)


def test_the_morph_runs_from_qda_to_lda():
    pages = compose(animated(animation="morph"), "gif").pages
    for page, key in ((pages[0], "qda"), (pages[-1], "lda")):
        fit = page.analysis.fit
        np.testing.assert_allclose(fit("rda").covariances, fit(key).covariances)


def test_points_arrive_singly_at_first_and_nothing_else_moves():
    pages = compose(animated(animation="points"), "gif").pages
    counts = [page.analysis.scene.points.count for page in pages]
    assert counts[:20] == list(range(1, 21)) and counts[-1] == 200 and len(counts) <= 60
    assert len(pages[2].analysis.present) == 3
    plots = [page.draw().plots[1] for page in (pages[0], pages[4], pages[30], pages[-1])]
    assert len({(plot.box, plot.viewport) for plot in plots}) == 1
    sizes = [m.symbols[0].size for plot in plots for m in plot.marks if m.role == "points"]
    assert sizes == pytest.approx([sizes[0]] * 4)


@pytest.mark.parametrize("animation", ["prior", "points", "morph"])
@pytest.mark.parametrize("name", ["no points", "one class", "an empty class", "identical", "far"])
def test_hard_scenes_animate_or_say_what_they_need(name, animation):
    scene = animated(hard_scenes()[name], animation=animation, swept_class=1)
    if name == "no points" or (name == "one class" and animation != "points"):
        with pytest.raises(ValueError, match="needs points"):
            compose(scene, "gif")
    else:
        assert compose(scene, "gif").pages[1].draw().plots[0].marks


def test_a_gif_of_steps_is_a_numbered_file_for_each(tmp_path):
    export_scene(animated(steps=True, panes=("lda",)), tmp_path / "a.gif")
    files = sorted(tmp_path.iterdir())
    assert [file.name for file in files] == [f"a-{n}.gif" for n in range(1, 6)]
    assert len({file.read_bytes() for file in files}) == 5
