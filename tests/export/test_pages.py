from dataclasses import replace
from itertools import combinations

import pytest

from pgm_explorer.export.pages import compose
from pgm_explorer.figures.catalogue import CHARTS
from pgm_explorer.figures.marks import Text
from pgm_explorer.figures.theme import PRINT, channels
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.data.dataset import Variable
from pgm_explorer.scene.settings import Layers, Slide
from tests.scenes import blobs, hard_scenes, scene_of

TWO, HARD = scene_of(*blobs(n_classes=2, spread=1)), hard_scenes()
LONG_NAME = "concentration of dissolved organic carbon in the upper layer (mg/L)"
LONG = scene_of(
    *blobs(n_classes=4),
    names=[f"An iris with a remarkably long cultivar name, number {k}" for k in range(4)],
    variables=(Variable(LONG_NAME), Variable("mean annual rainfall at the nearest station")),
    is_canvas=False,
)


def composed(scene, kind="pdf", **settings):
    small = {"width": 480, "height": 270}
    return compose(replace(scene, slide=Slide(**small | settings)), kind)


def words(figure):
    return [text.text for text in figure.texts]


def extent(text):
    along, across = (text.y, text.x) if text.upright else (text.x, text.y)
    start = along - text.align * text.width
    spans = (start, start + text.width), (across - text.size / 2, across + text.size / 2)
    return spans[::-1] if text.upright else spans


def overlap(a, b):
    return all(p[0] < q[1] and q[0] < p[1] for p, q in zip(a, b, strict=True))


@pytest.mark.parametrize("width", [480, 360], ids=["16:9", "4:3"])
@pytest.mark.parametrize("n_panes", [1, 2, 3, 5])
@pytest.mark.parametrize("scene", [TWO, LONG, HARD["32 classes"]], ids=["two", "long", "many"])
def test_no_text_leaves_the_page_or_covers_a_plot_or_other_text(scene, n_panes, width):
    settings = {"width": width, "panes": tuple(MODELS)[:n_panes], "title": "A title"}
    figure = composed(replace(scene, layers=Layers(heatmap=False)), **settings).pages[0].draw()
    texts = [mark for mark in figure.frames + figure.captions if isinstance(mark, Text)]
    plots = [((x, x + w), (y, y + h)) for x, y, w, h in (plot.box for plot in figure.plots)]
    for text in texts:
        (left, right), (top, bottom) = extent(text)
        assert text.size >= 18 and min(left, top) >= 0
        assert right <= figure.canvas.width and bottom <= figure.canvas.height
        assert not any(overlap(extent(text), plot) for plot in plots), text
    assert not [(a, b) for a, b in combinations(texts, 2) if overlap(extent(a), extent(b))]
    keys = [text.text for text in texts if text.role == "legend"]
    assert len(set(keys)) == len(keys) >= len(scene.classes)


@pytest.mark.parametrize(("own", "shown"), [("Irises", "Irises"), ("iris_final2", "LDA and QDA")])
def test_a_deck_takes_the_title_of_the_scene_unless_it_is_a_file_name(own, shown):
    assert composed(replace(TWO, title=own), "pptx", panes=("lda", "qda")).pages[0].title == shown


def test_three_panes_cover_most_of_a_titled_slide_and_have_one_line_each():
    figure = composed(TWO.with_data(is_canvas=False), title="A title").pages[0].draw()
    assert sum(plot.box.width * plot.box.height for plot in figure.plots) > 0.55 * 960 * 540
    captions = [text for text in figure.texts if text.role == "caption"]
    assert len({text.y for text in captions}) == 1
    for text, plot in zip(captions, figure.plots, strict=True):
        assert text.x == plot.box.x and text.width <= plot.box.width


@pytest.mark.parametrize("width", [960, 1080], ids=["half", "square"])
def test_a_narrow_page_stacks_three_panes_with_their_captions_beside_them(width):
    figure = (
        composed(replace(TWO, layers=Layers(heatmap=False)), width=width, height=1080)
        .pages[0]
        .draw()
    )
    assert len({plot.box.x for plot in figure.plots}) == 1
    scores = [text for text in figure.texts if text.text.endswith("% correct")]
    for text, (x, y, plot_width, height) in zip(scores, (p.box for p in figure.plots), strict=True):
        assert x + plot_width < text.x < width / 2 - text.width and y < text.y < y + height


def test_one_pane_with_equal_scales_has_its_text_at_the_side():
    figure = composed(TWO, panes=("lda",), title="A title").pages[0].draw()
    ((x, _, width, height),) = (plot.box for plot in figure.plots)
    assert height > 420 and width < 1.5 * height
    assert all(text.x > x + width for text in figure.texts if text.role in ("caption", "legend"))


def test_a_long_axis_name_shows_whole_and_once():
    assert words(composed(LONG).pages[0].draw()).count(LONG_NAME) == 1


def test_steps_keep_every_place_and_give_nothing_away():
    unlabelled = scene_of([*blobs(n_classes=2)[0], [0, 0]], [*blobs(n_classes=2)[1], -1])
    figures = [page.draw() for page in composed(unlabelled, steps=True, equations=True).pages]
    assert len({tuple((p.box, p.viewport) for p in figure.plots) for figure in figures}) == 1
    final = set(figures[-1].texts)
    assert all(set(figure.texts) <= final for figure in figures)
    roles = [{mark.role for mark in figure.plots[0].marks} for figure in figures]
    assert roles[0] == {"points"} and roles[3] == {"points", "means", "ellipse", "heatmap"}
    assert {"boundary", "rings", "predictions"} <= roles[4]
    assert ["mean" in words(figure) for figure in figures] == [False] + [True] * 4
    assert [bool(figure.captions) for figure in figures] == [False] * 4 + [True]


def test_equations_replace_the_caption_that_has_the_same_numbers():
    plain, typeset = (
        composed(TWO, equations=on, panes=("lda",)).pages[0].draw() for on in (False, True)
    )
    assert any("w₀" in text for text in words(plain))
    assert not any("w₀" in text for text in words(typeset))
    assert sum(mark.role == "formula" for mark in typeset.captions) >= 1


def test_captions_give_way_to_the_plots_and_a_note_says_so():
    document = composed(TWO, text_size=36)
    assert "no room for" in document.notes[0]
    assert document.pages[0].draw().plots[0].box.height > 4.5 * 36


def test_in_print_no_two_of_32_classes_look_the_same():
    classes = HARD["32 classes"].classes
    theme = replace(PRINT, names=HARD["32 classes"].class_names)
    shades = [int(grey[1:3], 16) // 8 for grey in theme.colours(classes)]
    assert len({(info.marker, shade) for info, shade in zip(classes, shades, strict=True)}) == 32
    assert theme.tints(classes[5:6]) == theme.tints(classes)[5:6]


def test_in_print_colours_that_no_theme_chooses_turn_grey():
    figure = composed(TWO, theme="print", charts=("confusion",)).pages[0].draw()
    colours = {getattr(mark, "colour", "#000000") for plot in figure.plots for mark in plot.marks}
    assert len(colours) > 4 and all(len(set(channels(colour))) == 1 for colour in colours)


def test_a_note_names_a_chart_that_has_nothing_to_show():
    assert CHARTS["roc"].name in composed(LONG, charts=("panes", "roc")).notes[0]


def test_in_print_the_ellipses_differ_by_their_dashes():
    marks = composed(scene_of(*blobs()), theme="print").pages[0].draw().plots[1].marks
    solid, dashed, dotted = (mark.dashes for mark in marks if mark.role == "ellipse")
    assert not solid and dashed[0] > dotted[0]


def test_a_chart_with_nothing_to_show_is_left_out_of_a_series():
    document = composed(TWO, charts=("panes", "columns"))
    assert [page.chart for page in document.pages] == ["panes"]
    assert "left out" in document.notes[0]


def test_the_steps_of_a_deck_are_named_in_their_titles():
    titles = [page.title for page in composed(TWO, "pptx", steps=True).pages]
    assert [title.split(": ")[1] for title in titles[::2]] == ["points", "ellipses", "boundary"]
