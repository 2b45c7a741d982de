"""What the class sees: one of a slide's charts, at one of its steps."""

from contextlib import suppress
from dataclasses import dataclass, replace

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import Progress
from pgm_explorer.export.settings import as_slide, shown_chart, slide_title, with_slide_settings
from pgm_explorer.figures.canvas import SLIDE, Canvas
from pgm_explorer.figures.catalogue import CHARTS
from pgm_explorer.figures.chart import Chart
from pgm_explorer.figures.panes.captions import class_keys, settings_statement
from pgm_explorer.figures.typesetting.mixed import MixedLine
from pgm_explorer.figures.views import VIEWS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.lecture import set_slide
from pgm_explorer.scene.edits.view import set_models, set_perspective
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.pipeline.cache import Memo
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.steps import build_up

# The screen's width in text sizes. The first is that of 18 point type on a slide.
_SLIDE_WIDTH, PANES_WIDTH = 53, 64


@dataclass(frozen=True)
class Cue:
    """A place within a slide."""

    page: int = 0  # the index among the slide's charts
    step: int | None = None  # None is the finished picture


def slide_charts(scene: Scene, in_lecture: bool) -> tuple[str, ...]:
    """Return the keys of the slide's charts. Outside a lecture, that is the window's chart."""
    return as_slide(scene).slide.charts if in_lecture else (shown_chart(scene),)


def staged(scene: Scene, key: str, step: int | None) -> Scene:
    """Return the scene as it is drawn at one step, leaving the stored scene unchanged."""
    if key in VIEWS or key == "panes":
        scene = set_perspective(scene, kind=key if key in VIEWS else "flat")
        if (
            scene.slide.panes
            and {*scene.slide.panes} <= {*scene.models}
            and not scene.view.enlarged
        ):
            scene = set_models(scene, scene.slide.panes)
    if step is None:
        return scene
    if key != "panes":
        return replace(scene, layers=replace(scene.layers, step=step))
    steps = build_up(scene.layers)
    return replace(scene, layers=steps[min(step, len(steps) - 1)][1])


def text_size(width: float, height: float, sizes: int) -> int:
    return max(round(min(width, height * 16 / 9) / sizes), 12)


def slide_style(canvas: Canvas) -> Canvas:
    """Return a canvas in the style of an export, for a chart that is not interactive."""
    text = text_size(canvas.width, canvas.height, _SLIDE_WIDTH)
    return replace(canvas, style=SLIDE, text=text, stroke=round(text / 18, 1))


def titled(chart: Chart, scene: Scene, key: str, in_lecture: bool, first: bool) -> Chart:
    user_title = scene.slide.title.strip() if first else ""
    default = slide_title(set_slide(scene, title="", charts=(key,))) if in_lecture else ""
    return replace(
        chart,
        title=user_title or chart.title or default,
        typeset_title=bool(user_title) and scene.slide.typeset_title,
    )


def live_panes(chart: Chart, key: str, analysis: Analysis, canvas: Canvas) -> Chart:
    """Add a legend of the classes and a line about any priors, since the side panel is hidden."""
    keys = (*class_keys(analysis, canvas), *chart.for_window().legend)
    remarks = tuple(filter(None, [settings_statement(analysis)]))
    return replace(with_slide_settings(chart, key, analysis, canvas), legend=keys, remarks=remarks)


def precompute(lecture: Lecture, canvas: Canvas, progress: Progress) -> list[Memo]:
    """Compute each slide's fits, slow results and formulas, so that it shows at once."""
    memos: list[Memo] = []
    for scene in lecture.scenes:
        progress(len(memos) / len(lecture.scenes))
        memo: Memo = {}
        analysis = Analysis(scene, memo, progress=progress)
        for key in slide_charts(scene, True):
            with suppress(InputError):
                CHARTS[key].build(analysis, slide_style(canvas))
        if scene.slide.typeset_title:
            MixedLine.of(scene.slide.title, typeset=True)
        for note in scene.annotations:
            MixedLine.of(note.text, note.typeset)
        memos.append(memo)
    return memos
