"""Composing the pages of an export. The dialog previews them, so matplotlib is not imported."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.export.animations import film_of
from pgm_explorer.export.live import live_notes
from pgm_explorer.export.render.greyscale import in_greys
from pgm_explorer.export.settings import (
    SHEET_FORMATS,
    as_slide,
    builds_up,
    chosen_charts,
    has_steps,
    is_film,
    slide_canvas,
    slide_title,
    title_and_theme,
    with_chosen_panes,
    with_slide_settings,
)
from pgm_explorer.export.worksheets.blocks import Worksheet
from pgm_explorer.export.worksheets.exercises import worksheet
from pgm_explorer.export.worksheets.pages import paper, sheet_figures
from pgm_explorer.export.worksheets.series import sheets_of, variant_numbers
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.catalogue import CHARTS, chart_steps
from pgm_explorer.figures.chart import Chart, Figure, Panel
from pgm_explorer.figures.marks import Dots, Mark
from pgm_explorer.figures.panes.layers.annotations import with_chart_notes
from pgm_explorer.figures.panes.layers.points import point_size
from pgm_explorer.figures.plotting.layout import ChartLayout
from pgm_explorer.figures.views import VIEWS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.lecture import set_slide, with_one_look
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.pipeline.cache import Memo
from pgm_explorer.scene.state import Scene

# The shorter side of a plot, in text sizes. Model panes drop captions to reach the first.
_COMFORTABLE_SIDE, _SMALLEST_SIDE = 5.5, 3.0
_MOST_GIF_PIXELS = 3840 * 2160
_SIZED_BY_COUNT = ("points", "rings", "predictions")


@dataclass(frozen=True, eq=False)
class Page:
    chart: str  # a key of CHARTS
    name: str  # of the chart, the step or the animation frame
    title: str
    analysis: Analysis
    draw: Callable[[], Figure]  # on demand, because a figure's heatmaps take much memory
    seconds: float = 1.5  # how long it shows in an animation
    step: int = 0  # every step after 0 builds on the previous page
    slide: int = 0  # the pages of one slide share it: its steps, and in a lecture its charts
    content: Chart | None = None  # for a format that lays the page out again


@dataclass(eq=False)
class Composition:
    scene: Scene
    pages: list[Page] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    plays_back: bool = False  # whether an animation also runs in reverse
    worksheet: Worksheet | None = None  # the content of the pages, if they are not slides
    stem: str = ""  # of the file that it is written to

    @property
    def slides(self) -> list[list[Page]]:
        return [list(pages) for _, pages in groupby(self.pages, key=lambda page: page.slide)]

    def figures(self, progress: Progress) -> Iterator[Figure]:
        for index, page in enumerate(self.pages):
            progress(index / len(self.pages))
            yield page.draw()


def compose(
    content: Scene | Lecture, kind: str, progress: Progress = unwatched, memo: Memo | None = None
) -> Composition:
    """Compose the pages for the format `kind`.

    `progress` only allows cancelling, since it restarts with every fit. `memo` carries slow results
    from one call to the next.
    """
    lecture, memo = Lecture.of(content), {} if memo is None else memo
    if len(lecture.scenes) > 1:
        composition = _compose_lecture(lecture, kind, progress, memo)
    elif lecture.scene.slide.sheet != "slides":
        composition = _compose_worksheet(lecture.scene, kind)
    else:
        composition = _Composer(lecture.scene, kind, progress, memo).compose()
    if kind == "html":
        composition.notes += live_notes(
            [
                next((page.analysis for page in reversed(pages) if page.chart == "panes"), None)
                for pages in composition.slides
            ]
        )
    return composition


def _compose_lecture(lecture: Lecture, kind: str, progress: Progress, memo: Memo) -> Composition:
    if kind == "gif":
        raise InputError("A GIF animates one slide, not a lecture. Choose another format.")
    scenes = with_one_look(lecture).scenes
    composition = Composition(scenes[0])
    for place, scene in enumerate(scenes, 1):
        try:
            slide = _Composer(as_slide(scene), "pptx", progress, memo, in_series=True).compose()
        except InputError as error:
            raise InputError(f"Slide {place}: {error}") from error
        composition.pages += [replace(page, slide=place) for page in slide.pages]
        composition.notes += [f"Slide {place}: {note}" for note in slide.notes]
    if not composition.pages:
        raise InputError(composition.notes[-1])
    return composition


def _compose_worksheet(scene: Scene, kind: str) -> Composition:
    if kind not in SHEET_FORMATS:
        raise InputError("A worksheet is written as .pdf or as .tex.")
    title, theme = title_and_theme(scene.slide)
    # Paper is white, whatever the slides are.
    scene = set_slide(
        scene, title=title, theme="light" if theme == "dark" else theme, transparent=False
    )
    canvas = paper(slide_canvas(scene).theme)
    # An export composes each sheet alone, so only the preview has more than one here.
    numbers = variant_numbers(scene.slide)
    sheets = [worksheet(part, canvas.theme) for part in sheets_of(scene, numbers[0])]
    pages = [
        Page("worksheet", sheet.title, sheet.title, sheet.analysis, partial(replace, figure))
        for sheet in sheets
        for figure in sheet_figures(sheet, canvas)
    ]
    notes = list(sheets[0].notes)
    if len(numbers) > 1:
        notes.append(f"This is the first of variants {numbers[0]} to {numbers[-1]}.")
    return Composition(scene, pages, notes, worksheet=sheets[0])


class _Composer:
    def __init__(
        self, scene: Scene, kind: str, progress: Progress, memo: Memo, in_series: bool = False
    ) -> None:
        self._scene, self._slide, self._kind = scene, scene.slide, kind
        self._pane_scene = with_chosen_panes(scene)  # other charts keep the window's models
        self._canvas, self._keys = slide_canvas(scene), chosen_charts(scene)
        self._progress, self._memo = progress, memo
        self._composition, self._in_series = Composition(scene), in_series

    def compose(self) -> Composition:
        slide, notes = self._slide, self._composition.notes
        if not self._keys:
            raise InputError("This scene has no chart to export.")
        if self._kind == "gif" and slide.width * slide.height > _MOST_GIF_PIXELS:
            raise InputError("An animation can have at most 3840 × 2160 pixels.")
        if self._kind == "gif" and slide.transparent:
            notes.append("A GIF has no soft transparency, so it keeps its background.")
        if is_film(self._scene, self._kind):
            self._keys = ["panes"]
            self._add_film()
            return self._composition
        if slide.steps and not has_steps(self._scene):
            notes.append("Only the model panes, equations and the waterfall build up in steps.")
        for key in self._keys:
            analysis = self._analysis(
                self._pane_scene if key == "panes" or key in VIEWS else self._scene
            )
            chart = self._chart(key, analysis)
            if chart.lacks and (len(self._keys) > 1 or self._in_series):
                notes.append(f"{CHARTS[key].name} is left out. {chart.lacks}")
            elif slide.steps and builds_up(key):
                self._add_steps(key, analysis)
            else:
                self._add(key, [(CHARTS[key].name, analysis, chart)])
        if not (self._composition.pages or self._in_series):
            raise InputError(notes[-1])
        return self._composition

    def _analysis(self, scene: Scene) -> Analysis:
        self._progress(0)
        return Analysis(scene, self._memo, progress=self._progress)

    def _chart(self, key: str, analysis: Analysis) -> Chart:
        chart = CHARTS[key].build(analysis, self._canvas)
        typeset = self._slide.typeset_title and key == self._keys[0]
        chart = with_slide_settings(chart, key, analysis, self._canvas)
        return replace(chart, title=self._title(key, chart), typeset_title=typeset)

    def _title(self, key: str, chart: Chart) -> str:
        """Return the chart's title. The user's own title goes on the first chart.

        In a deck or a series of files, a chart without a title gets a default one.
        """
        if key == self._keys[0] and self._slide.title.strip():
            return self._slide.title.strip()
        if chart.title or not (self._kind in ("pptx", "tex") or len(self._keys) > 1):
            return chart.title
        if key != self._keys[0] and key != "panes":
            return CHARTS[key].name
        return slide_title(set_slide(self._scene, title="", charts=(key,)))

    def _add_steps(self, key: str, whole: Analysis) -> None:
        pages, entries = self._composition.pages, []
        for name, layers in chart_steps(key, whole, self._canvas):
            analysis = self._analysis(replace(whole.scene, layers=layers))
            entries.append((name, analysis, self._chart(key, analysis)))
        self._add(key, entries)
        # Slides that share a title cannot be told apart in a deck's outline.
        named = key == "panes" and len(entries) > 1 and not self._slide.title.strip()
        pages[-len(entries) :] = [
            replace(page, step=step, title=f"{page.title}: {page.name}" if named else page.title)
            for step, page in enumerate(pages[-len(entries) :])
        ]

    def _add_film(self) -> None:
        film, canvas, entries = film_of(self._pane_scene, self._progress), self._canvas, []
        final_size = point_size(Analysis(self._scene), canvas)
        for frame in film.frames:
            analysis = self._analysis(frame.scene)
            chart = replace(self._chart("panes", analysis), strips=(film.gauge(frame, canvas),))
            if self._slide.animation == "points":  # or the first frames would have extra captions
                chart = _with_panels(chart, _with_one_caption)
            scale = final_size / point_size(analysis, canvas)
            chart = _with_panels(chart, partial(_animated, heading=film.heading, scale=scale))
            entries.append((frame.reading, analysis, chart))
        self._add("panes", entries)
        pairs = zip(self._composition.pages, film.frames, strict=True)
        self._composition.pages = [replace(page, seconds=frame.seconds) for page, frame in pairs]
        self._composition.plays_back = film.plays_back

    def _add(self, key: str, entries: Sequence[tuple[str, Analysis, Chart]]) -> None:
        """Add pages that share one layout, so that nothing shifts between them."""
        layout, charts = self._lay_out(key, [chart for _, _, chart in entries])
        self._composition.pages += [
            Page(
                key,
                name,
                chart.title,
                analysis,
                partial(self._figure, layout, chart, key, analysis.scene),
                slide=self._keys.index(key),
                content=chart,
            )
            for (name, analysis, _), chart in zip(entries, charts, strict=True)
        ]

    def _lay_out(self, key: str, charts: list[Chart]) -> tuple[ChartLayout, list[Chart]]:
        em = self._canvas.text
        layout, charts, dropped = roomy_layout(key, charts, self._canvas, self._progress)
        if layout.smallest < _SMALLEST_SIDE * em:
            raise InputError(
                f"{CHARTS[key].name}: {em} point text leaves no room for the plots on this page. "
                "Choose smaller text, fewer panes or another shape."
            )
        if charts[-1].lacks:
            self._composition.notes.append(
                f"{CHARTS[key].name} has nothing to show. {charts[-1].lacks}"
            )
        if dropped:
            self._composition.notes.append(f"{CHARTS[key].name}: there is no room for {dropped}.")
        if layout.abridged:
            self._composition.notes.append("Some names are shortened to fit the legend.")
        return layout, charts

    def _figure(self, layout: ChartLayout, chart: Chart, key: str, scene: Scene) -> Figure:
        figure = with_chart_notes(layout.figure(chart), scene, key)
        return in_greys(figure) if self._slide.theme == "print" else figure


def roomy_layout(
    key: str, charts: list[Chart], canvas: Canvas, progress: Progress = unwatched
) -> tuple[ChartLayout, list[Chart], str]:
    """Lay out the charts with as much text under the plots as leaves them a useful size.

    Returns the layout, the charts as they were shortened, and the words for what was dropped.
    """
    wanted, attempts = (_COMFORTABLE_SIDE if key == "panes" else _SMALLEST_SIDE) * canvas.text, []
    for dropped, shortened in _with_less_text(charts):
        progress(0)
        attempts.append((ChartLayout(shortened, canvas), shortened, dropped))
        if attempts[-1][0].smallest >= wanted:
            break
    return max(attempts, key=lambda attempt: attempt[0].smallest)


def _with_less_text(charts: list[Chart]) -> Iterator[tuple[str, list[Chart]]]:
    """Yield the charts with less and less text under the plots, and what each version drops."""
    yield "", charts
    cuts: list[tuple[str, Callable[[Panel], Panel]]] = [
        ("every line of the captions", _with_one_caption),
        ("the captions", lambda panel: replace(panel, captions=())),
    ]
    if any(panel.formula for panel in charts[-1].panels):
        cuts += [
            ("the equations", lambda p: replace(p, captions=p.captions[:1], formula=None)),
            ("captions or equations", lambda panel: replace(panel, captions=(), formula=None)),
        ]
    for dropped, cut in cuts:
        yield dropped, [replace(_with_panels(chart, cut), remarks=()) for chart in charts]


def _with_panels(chart: Chart, change: Callable[[Panel], Panel]) -> Chart:
    return replace(chart, panels=[change(panel) for panel in chart.panels])


def _with_one_caption(panel: Panel) -> Panel:
    return replace(panel, captions=panel.captions[:1])


def _animated(panel: Panel, heading: tuple[str, str] | None, scale: float) -> Panel:
    """Adapt a panel to an animation, in which points keep one size however many have arrived."""

    def resized(mark: Mark) -> Mark:
        if not isinstance(mark, Dots) or mark.role not in _SIZED_BY_COUNT:
            return mark
        symbols = (
            replace(s, size=s.size * scale, edge_width=s.edge_width * scale) for s in mark.symbols
        )
        return replace(mark, symbols=tuple(symbols))

    steady = replace(panel, draw=lambda view: [resized(mark) for mark in panel.draw(view)])
    if heading is None:
        return steady
    # The first phrase is a parameter count, which means something else between LDA and QDA.
    captions = tuple(line[1:] for line in panel.captions[:1])
    return replace(steady, title=heading[0], subtitle=heading[1], captions=captions)
