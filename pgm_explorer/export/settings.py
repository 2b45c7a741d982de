"""Checking a scene's slide settings and filling in their defaults."""

import math
import re
import zlib
from dataclasses import replace
from functools import partial
from pathlib import Path

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import listed
from pgm_explorer.figures.canvas import SLIDE, Canvas
from pgm_explorer.figures.catalogue import CHARTS
from pgm_explorer.figures.chart import Chart
from pgm_explorer.figures.equations.summary import model_equation
from pgm_explorer.figures.panes.chart import is_compared
from pgm_explorer.figures.theme import PRINT, THEMES
from pgm_explorer.figures.views import VIEWS
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.lecture import set_slide
from pgm_explorer.scene.edits.view import set_models
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.settings import Slide, ThemeName
from pgm_explorer.scene.state import Scene

FORMATS = ("png", "svg", "pdf", "pptx", "gif", "tex", "html", "pgmscene")
SHEET_FORMATS = ("pdf", "tex")
SIDES = (120, 8192)  # in pixels
TEXT_SIZES = (10, 40)  # in points
_MOST_ASPECT = 5  # PowerPoint has no page much longer than this many times its height
# A page is at least as high, and as large, as a 4:3 slide of 10 × 7.5 inches.
_SHORT_SIDE, _AREA = 540, 720 * 540


# Half a 16:9 slide, and a square as high as one. On such a slide their text has its stated size.
_BESIDE_TEXT = ((960, 1080), (1080, 1080))


def format_of(path: Path) -> str:
    kind = path.suffix.lower().removeprefix(".")
    if kind not in FORMATS:
        raise InputError(
            f"Cannot tell the format of {path.name}. The formats are {listed(FORMATS)}."
        )
    return kind


def slide_canvas(scene: Scene) -> Canvas:
    """Return the slide's canvas, in points. 1920 × 1080 pixels make 13.33 × 7.5 inches."""
    slide = scene.slide
    short, long = sorted((slide.width, slide.height))
    size = f"{slide.width} × {slide.height} pixels"
    if short < SIDES[0] or long > SIDES[1]:
        raise InputError(f"Cannot export at {size}: each side must be {SIDES[0]} to {SIDES[1]}.")
    if long > _MOST_ASPECT * short:
        raise InputError(
            f"Cannot export at {size}: one side is over {_MOST_ASPECT} times the other."
        )
    density = (
        2.0
        if (slide.width, slide.height) in _BESIDE_TEXT
        else min(short / _SHORT_SIDE, math.sqrt(short * long / _AREA))
    )
    text = min(max(slide.text_size, TEXT_SIZES[0]), TEXT_SIZES[1])
    theme = (
        THEMES[slide.theme] if slide.theme != "print" else replace(PRINT, names=scene.class_names)
    )
    width, height = slide.width / density, slide.height / density
    return Canvas(width, height, theme, text, math.sqrt(text / 18), density, style=SLIDE)


def available_charts(scene: Scene) -> list[str]:
    if scene.is_text:
        return ["text"]
    workspace = scene.view.workspace
    return [k for k, kind in CHARTS.items() if kind.workspace == workspace and kind.applies(scene)]


def chosen_charts(scene: Scene) -> list[str]:
    """Return the ticked charts, or else the model panes, or else the workspace's main charts."""
    available = available_charts(scene)
    chosen = [key for key in available if key in scene.slide.charts]
    # A waterfall needs a message, and the other three are exported only on request.
    skipped = {"words-roc", "words-documents", "words-vocabulary"} | (
        set() if scene.words.message else {"words-waterfall"}
    )
    others = [key for key in available if key not in skipped]
    return chosen or ([shown_chart(scene)] if "panes" in available else others)


def chosen_panes(scene: Scene) -> tuple[str, ...]:
    return tuple(key for key in MODELS if key in scene.slide.panes) or scene.panes


def with_chosen_panes(scene: Scene) -> Scene:
    panes = chosen_panes(scene)
    return set_models(scene, panes).with_study(models=panes)


def has_steps(scene: Scene) -> bool:
    return scene.slide.steps and any(map(builds_up, chosen_charts(scene)))


def builds_up(key: str) -> bool:
    return key == "panes" or CHARTS[key].lines is not None


def as_slide(scene: Scene) -> Scene:
    """Return the scene as a lecture's slide: the window's chart, unless it names others."""
    named = [key for key in chosen_charts(scene) if key in scene.slide.charts]
    charts = [shown_chart(scene)] if named in ([], ["panes"]) else named
    return set_slide(scene, charts=tuple(charts), sheet="slides")


def title_and_theme(slide: Slide) -> tuple[str, ThemeName]:
    """Return the title and theme in force. A worksheet may have a different one of each."""
    if slide.sheet == "slides":
        return slide.title, slide.theme
    title = slide.title if slide.sheet_title is None else slide.sheet_title
    return title, slide.sheet_theme or slide.theme


def shown_chart(scene: Scene) -> str:
    """Return the key of the chart at the top of the window."""
    if scene.is_text:
        return "text"
    if scene.view.workspace == "words":
        return "words-waterfall" if scene.words.message else "words-telling"
    return "panes" if scene.shown_as == "flat" else scene.shown_as


def slide_title(scene: Scene) -> str:
    """Return the title for the slide's first chart, for use when the chart has none."""
    if title := scene.slide.title.strip():
        return title
    key = next(iter(chosen_charts(scene)), "panes")
    # A table's scene is named after its file, and "iris_final2" is no title for a slide.
    if (
        key in ("panes", "words-waterfall", *VIEWS)
        and (title := scene.title)
        and not title[0].islower()
        and "_" not in title
    ):
        return title
    return (
        listed([MODELS[model].name for model in chosen_panes(scene)])
        if key == "panes"
        else CHARTS[key].name
    )


def file_names(content: Scene | Lecture, path: Path, count: int) -> list[Path]:
    """Return the paths of an export's `count` files.

    A PNG or an SVG holds one page, and a GIF one step. Steps are numbered from 1. Without steps,
    the first chart takes `path` itself and the others are numbered from 2.
    """
    scenes = Lecture.of(content).scenes
    if format_of(path) == "tex":
        return [path, *(path.parent / picture_name(path.stem, n) for n in range(1, count))]
    stepped = len(scenes) > 1 or has_steps(scenes[0])
    if format_of(path) not in (("png", "svg", "gif") if stepped else ("png", "svg")):
        return [path]
    paths = [path.with_stem(f"{path.stem}-{n:0{len(str(count))}}") for n in range(1, count + 1)]
    return paths if stepped else [path, *paths[1:]]


def picture_name(stem: str, number: int) -> str:
    """Return a picture's path relative to its LaTeX file, free of TeX's special characters."""
    plain = re.sub(r"[^A-Za-z0-9_-]+", "-", stem)
    mark = "" if plain == stem else f"-{zlib.crc32(stem.encode(errors='replace')):08x}"
    return f"{plain}{mark}-pictures/{number}.pdf".lstrip("-")


def is_film(scene: Scene, kind: str) -> bool:
    """Return whether the export is an animation. Other GIFs show the pages in turn, or one step."""
    has_panes = scene.view.workspace == "points" and not scene.is_text
    return kind == "gif" and has_panes and not scene.slide.steps


def with_slide_settings(chart: Chart, key: str, analysis: Analysis, canvas: Canvas) -> Chart:
    """Add equations under the panes or remove the captions, as the slide's settings ask."""
    scene, panels = analysis.scene, chart.panels
    if (
        key == "panes"
        and scene.slide.equations
        and scene.layers.results
        and not (is_compared(scene) or scene.shows_em)
    ):
        panels = [
            replace(panel, formula=partial(model_equation, analysis, model, canvas))
            for panel, model in zip(panels, scene.panes, strict=False)
        ]
    if not scene.slide.captions:
        panels = [replace(panel, captions=()) for panel in panels]
    return replace(chart, panels=panels)
