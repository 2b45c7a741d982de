"""From a scene to the pages of an export. No matplotlib here: the dialog previews these."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.export.animations import film_of
from pgm_explorer.export.render.greyscale import greyed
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
from pgm_explorer.figures.catalogue import CHARTS, chart_steps
from pgm_explorer.figures.chart import Chart, Figure, Panel
from pgm_explorer.figures.marks import Dots, Mark
from pgm_explorer.figures.panes.points import point_size
from pgm_explorer.figures.plotting.layout import ChartLayout
from pgm_explorer.figures.views import VIEWS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.lecture import set_slide, with_one_look
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.pipeline.cache import Memo
from pgm_explorer.scene.state import Scene

# The shortest side of a plot, in text sizes. Model panes give up captions for the first.
_ROOMY, _LEAST = 6.0, 3.0
_MOST_GIF_PIXELS = 3840 * 2160
_SIZED_BY_COUNT = ("points", "rings", "predictions")


@dataclass(frozen=True, eq=False)
class Page:
    chart: str  # its key
    name: str  # the chart, the step or the moment
    title: str
    analysis: Analysis
    draw: Callable[[], Figure]  # a figure holds its heatmaps, so none is kept
    seconds: float = 1.5  # in an animation
    step: int = 0  # after 0, it builds on the page before


@dataclass(eq=False)
class Document:
    scene: Scene
    pages: list[Page] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    returns: bool = False  # an animation that also plays backwards
    worksheet: Worksheet | None = None  # what the pages are, if they are not slides
    stem: str = ""  # of the file that it is written to

    def figures(self, progress: Progress) -> Iterator[Figure]:
        for index, page in enumerate(self.pages):
            progress(index / len(self.pages))
            yield page.draw()


def compose(
    content: Scene | Lecture, kind: str, progress: Progress = unwatched, memo: Memo | None = None
) -> Document:
    """The pages for a format. `progress` is called to allow a cancel; its shares start again.

    A `memo` carries slow results from one call to the next.
    """
    lecture, memo = Lecture.of(content), {} if memo is None else memo
    if len(lecture.scenes) > 1:
        return _compose_lecture(lecture, kind, progress, memo)
    if lecture.scene.slide.sheet != "slides":
        return _compose_worksheet(lecture.scene, kind)
    return _Composer(lecture.scene, kind, progress, memo).compose()


def _compose_lecture(lecture: Lecture, kind: str, progress: Progress, memo: Memo) -> Document:
    if kind == "gif":
        raise InputError("A GIF animates one slide, not a lecture.")
    scenes = with_one_look(lecture).scenes
    document = Document(scenes[0])
    for place, scene in enumerate(scenes, 1):
        try:
            own = _Composer(as_slide(scene), "pptx", progress, memo, in_series=True).compose()
        except InputError as error:
            raise InputError(f"Slide {place}: {error}") from error
        document.pages += own.pages
        document.notes += [f"Slide {place}: {note}" for note in own.notes]
    if not document.pages:
        raise InputError(document.notes[-1])
    return document


def _compose_worksheet(scene: Scene, kind: str) -> Document:
    if kind not in SHEET_FORMATS:
        raise InputError("A worksheet is written as .pdf or as .tex.")
    title, theme = title_and_theme(scene.slide)
    # Paper is white, whatever the slides are.
    scene = set_slide(
        scene, title=title, theme="light" if theme == "dark" else theme, transparent=False
    )
    canvas = paper(slide_canvas(scene).theme)
    sheet = worksheet(scene, canvas.theme)
    pages = [
        Page("worksheet", sheet.title, sheet.title, sheet.analysis, partial(replace, figure))
        for figure in sheet_figures(sheet, canvas)
    ]
    return Document(scene, pages, worksheet=sheet)


class _Composer:
    def __init__(
        self, scene: Scene, kind: str, progress: Progress, memo: Memo, in_series: bool = False
    ) -> None:
        self._scene, self._slide, self._kind = scene, scene.slide, kind
        self._paned = with_chosen_panes(scene)  # the other charts keep the window's models
        self._canvas, self._keys = slide_canvas(scene), chosen_charts(scene)
        self._progress, self._memo = progress, memo
        self._document, self._in_series = Document(scene), in_series

    def compose(self) -> Document:
        slide, notes = self._slide, self._document.notes
        if not self._keys:
            raise InputError("This scene has no chart to export.")
        if self._kind == "gif" and slide.width * slide.height > _MOST_GIF_PIXELS:
            raise InputError("An animation can have at most 3840 × 2160 pixels.")
        if self._kind == "gif" and slide.transparent:
            notes.append("A GIF has no soft transparency, so it keeps its background.")
        if is_film(self._scene, self._kind):
            self._keys = ["panes"]
            self._add_film()
            return self._document
        if slide.steps and not has_steps(self._scene):
            notes.append("Only the model panes, equations and the waterfall build up in steps.")
        for key in self._keys:
            analysis = self._analysis(
                self._paned if key == "panes" or key in VIEWS else self._scene
            )
            chart = self._chart(key, analysis)
            if chart.lacks and (len(self._keys) > 1 or self._in_series):
                notes.append(f"{CHARTS[key].name} is left out. {chart.lacks}")
            elif slide.steps and builds_up(key):
                self._add_steps(key, analysis)
            else:
                self._add(key, [(CHARTS[key].name, analysis, chart)])
        if not (self._document.pages or self._in_series):
            raise InputError(notes[-1])
        return self._document

    def _analysis(self, scene: Scene) -> Analysis:
        self._progress(0)
        return Analysis(scene, self._memo, progress=self._progress)

    def _chart(self, key: str, analysis: Analysis) -> Chart:
        chart = CHARTS[key].build(analysis, self._canvas)
        typeset = self._slide.typeset_title and key == self._keys[0]
        chart = with_slide_settings(chart, key, analysis, self._canvas)
        return replace(chart, title=self._title(key, chart), typeset_title=typeset)

    def _title(self, key: str, chart: Chart) -> str:
        """The user's title heads the first chart. In a deck or a series, every chart has one."""
        if key == self._keys[0] and self._slide.title.strip():
            return self._slide.title.strip()
        if chart.title or not (self._kind in ("pptx", "tex") or len(self._keys) > 1):
            return chart.title
        if key != self._keys[0] and key != "panes":
            return CHARTS[key].name
        return slide_title(set_slide(self._scene, title="", charts=(key,)))

    def _add_steps(self, key: str, whole: Analysis) -> None:
        pages, entries = self._document.pages, []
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
        film, canvas, entries = film_of(self._paned, self._progress), self._canvas, []
        final_size = point_size(Analysis(self._scene), canvas)
        for frame in film.frames:
            analysis = self._analysis(frame.scene)
            chart = replace(self._chart("panes", analysis), strips=(film.gauge(frame, canvas),))
            if self._slide.animation == "points":  # the first few would bring captions of their own
                chart = _with_panels(chart, _with_one_caption)
            scale = final_size / point_size(analysis, canvas)
            chart = _with_panels(chart, partial(_animated, heading=film.heading, scale=scale))
            entries.append((frame.reading, analysis, chart))
        self._add("panes", entries)
        pairs = zip(self._document.pages, film.frames, strict=True)
        self._document.pages = [replace(page, seconds=frame.seconds) for page, frame in pairs]
        self._document.returns = film.returns

    def _add(self, key: str, entries: Sequence[tuple[str, Analysis, Chart]]) -> None:
        """Pages that share one layout."""
        layout, charts = self._fitted(key, [chart for _, _, chart in entries])
        self._document.pages += [
            Page(key, name, chart.title, analysis, partial(self._figure, layout, chart))
            for (name, analysis, _), chart in zip(entries, charts, strict=True)
        ]

    def _fitted(self, key: str, charts: list[Chart]) -> tuple[ChartLayout, list[Chart]]:
        """With as much of the text under the plots as leaves them a useful size."""
        em, tried = self._canvas.text, []
        for lost, lean in _leaner(charts):
            self._progress(0)
            tried.append((ChartLayout(lean, self._canvas), lean, lost))
            if tried[-1][0].smallest >= (_ROOMY if key == "panes" else _LEAST) * em:
                break
        layout, charts, lost = max(tried, key=lambda each: each[0].smallest)
        if layout.smallest < _LEAST * em:
            raise InputError(
                f"{CHARTS[key].name}: {em} point text leaves no room for the plots on this page. "
                "Choose smaller text, fewer panes or another shape."
            )
        if charts[-1].lacks:
            self._document.notes.append(
                f"{CHARTS[key].name} has nothing to show. {charts[-1].lacks}"
            )
        if lost:
            self._document.notes.append(f"{CHARTS[key].name}: there is no room for {lost}.")
        if layout.abridged:
            self._document.notes.append("Some names are shortened to fit the legend.")
        return layout, charts

    def _figure(self, layout: ChartLayout, chart: Chart) -> Figure:
        figure = layout.figure(chart)
        if self._slide.theme != "print":
            return figure

        def printed(marks: Sequence[Mark]) -> tuple[Mark, ...]:
            return tuple(map(greyed, marks))

        plots = tuple(replace(plot, marks=printed(plot.marks)) for plot in figure.plots)
        return replace(
            figure, plots=plots, frames=printed(figure.frames), captions=printed(figure.captions)
        )


def _leaner(charts: list[Chart]) -> Iterator[tuple[str, list[Chart]]]:
    """The charts, and then with less and less under their plots. Each says what it has lost."""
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
    for lost, cut in cuts:
        yield lost, [replace(_with_panels(chart, cut), remarks=()) for chart in charts]


def _with_panels(chart: Chart, change: Callable[[Panel], Panel]) -> Chart:
    return replace(chart, panels=[change(panel) for panel in chart.panels])


def _with_one_caption(panel: Panel) -> Panel:
    return replace(panel, captions=panel.captions[:1])


def _animated(panel: Panel, heading: tuple[str, str] | None, scale: float) -> Panel:
    """Points keep one size however many have arrived."""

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
    # The first phrase, a parameter count, would change its kind between the blend's corners.
    captions = tuple(line[1:] for line in panel.captions[:1])
    return replace(steady, title=heading[0], subtitle=heading[1], captions=captions)
