"""The selected model's pages of equations, as charts."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, islice
from typing import NamedTuple

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import capitalised, isolated, listed, subscript
from pgm_explorer.figures.canvas import Box, Canvas, Viewport
from pgm_explorer.figures.chart import Chart, Panel
from pgm_explorer.figures.equations import class_pages, one_feature, pair_pages
from pgm_explorer.figures.equations.by_hand import Working
from pgm_explorer.figures.equations.contents import TABLE_PAGES, offered_pages
from pgm_explorer.figures.equations.estimates import estimates_chart
from pgm_explorer.figures.equations.expressions import CONTINUED, offsets
from pgm_explorer.figures.equations.flexible import em_page, flexible_page
from pgm_explorer.figures.equations.flow import Block, Measure, flow
from pgm_explorer.figures.equations.pages import EquationPage, Notation, Step
from pgm_explorer.figures.equations.tables import table_chart
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.marks import Mark, Text
from pgm_explorer.figures.plotting.text import elided, notice
from pgm_explorer.figures.theme import Theme
from pgm_explorer.figures.typesetting.formulas import PENDING, Typeset, typeset
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.classes import ClassInfo


class _PageKind(NamedTuple):
    for_plane: Callable[[Notation], EquationPage]
    for_line: Callable[[Notation], EquationPage]


class _WorkedPageKind(NamedTuple):
    title: str
    parts: tuple[Callable[[Working], list[Step]], ...]
    max_classes: int


_PAGES = {
    "estimates": _PageKind(class_pages.estimates, one_feature.estimates),
    "bayes": _PageKind(class_pages.bayes, one_feature.bayes),
    "log-odds": _PageKind(pair_pages.log_odds, one_feature.log_odds),
    "boundary": _PageKind(pair_pages.boundary, one_feature.boundary),
    "softmax": _PageKind(class_pages.softmax, one_feature.softmax),
}
_BY_HAND = {
    "hand-means": _WorkedPageKind("priors and means", (Working.priors, Working.means), 3),
    "hand-scatter": _WorkedPageKind("scatter", (Working.scatter,), 2),
    "hand-inverse": _WorkedPageKind(
        "covariances and inverses", (Working.covariances, Working.inverses), 2
    ),
    "hand-boundary": _WorkedPageKind("the boundary", (Working.boundary,), 2),
    "hand-posterior": _WorkedPageKind("the posterior at the probe", (Working.posterior,), 3),
}
_PAIR_PAGES = ("log-odds", "boundary", "hand-boundary")  # these compare two classes
_MAX_CLASSES = 8
_HEADER_HEIGHT = 1.5  # in text sizes


def page_of(key: str, analysis: Analysis, theme: Theme, stacked: bool = True) -> EquationPage | str:
    """Return the page, or a sentence that says why there is none. The axes must be numbers."""
    if key == "em":
        return em_page(analysis, theme)
    model = MODELS[analysis.scene.view.selected]
    if key in _PAIR_PAGES and len(analysis.present) < 2:
        return "This step compares two classes, so it needs points in two classes."
    if not len(analysis.present):
        return "Add some points to see the equations with their numbers."
    if expansion := analysis.scene.study.expansion:
        return (
            "These equations are for the plotted columns alone, but the models are fitted to "
            f"{listed(expansion.names, 5)}."
        )
    if (fit := analysis.fit(model.key)) is None:
        return analysis.why_no_fit(model.key) if analysis.given else "Fitting…"
    notation = Notation(analysis, fit, theme)
    if (flexible := flexible_page(key, notation)) is not None:
        if isinstance(flexible, str):
            return flexible
        return replace(flexible, title=f"{model.name}: {flexible.title}")
    if not notation.values.closed_form:
        return f"{capitalised(model.noun)} has no closed-form boundary, so it has no equations."
    if key in _BY_HAND:
        return _by_hand(key, notation, stacked)
    kind = _PAGES[key]
    page = kind.for_line(notation) if notation.values.one_feature else kind.for_plane(notation)
    steps = list(page.steps)
    if notation.values.centred:
        centring = [r"\mathbf{u} = \mathbf{x} - \mathbf{c}", *offsets(notation.values)]
        if fit.gaussians:
            centring.append(r"\mathbf{m}_k = \boldsymbol{\mu}_k - \mathbf{c}")
        steps.insert(0, Step("Far from 0", centring))
    return replace(page, title=f"{model.name}: {page.title}", steps=steps)


def _by_hand(key: str, notation: Notation, stacked: bool) -> EquationPage | str:
    title, parts, max_classes = _BY_HAND[key]
    classes, name = notation.classes[:max_classes], MODELS[notation.scene.view.selected].name
    try:
        working = Working(notation, classes, stacked)
        steps = [step for part in parts for step in part(working)]
    except InputError as error:
        return str(error)
    if not steps:
        return "The parameters are given, so there are no points and no scatter matrices."
    return EquationPage(f"{name} by hand: {title}", steps, classes)


def equation_page(key: str, analysis: Analysis, canvas: Canvas) -> Chart:
    if key == "tables":
        return table_chart(analysis, canvas)
    if key == "numbers":
        return estimates_chart(analysis, canvas)
    page = page_of(key, analysis, canvas.theme, not canvas.style.live)
    if isinstance(page, str):
        return notice(page, canvas)
    if (lines := typeset(analysis, _formulas(page), canvas)) is None:
        return notice(PENDING, canvas)
    panel = Panel(f"equations-{key}", partial(_sheet, page, lines, analysis, canvas))
    return Chart([panel], title=page.title)


def equation_steps(key: str, analysis: Analysis, canvas: Canvas) -> list[str]:
    """Return the notes of the page's steps, which name the stages of its build-up."""
    page = "" if key in TABLE_PAGES else page_of(key, analysis, canvas.theme)
    return [] if isinstance(page, str) else [step.note for step in page.steps]


def typeset_ahead(analysis: Analysis, canvas: Canvas) -> None:
    """Typeset every page of the selected model, so that turning to one shows it at once."""
    for key in {*offered_pages(analysis.scene)} - {*TABLE_PAGES}:
        if isinstance(page := page_of(key, analysis, canvas.theme, stacked=False), EquationPage):
            typeset(analysis, _formulas(page), canvas)


def _formulas(page: EquationPage) -> list[str]:
    classes = page.classes[:_MAX_CLASSES]
    return [
        formula
        for step in page.steps
        for formula in (*step.formulas, *(map(step.per_class, classes) if step.per_class else ()))
    ]


def _sheet(
    page: EquationPage, lines: list[Typeset], analysis: Analysis, canvas: Canvas, viewport: Viewport
) -> list[Mark]:
    classes, remaining = list(page.classes[:_MAX_CLASSES]), iter(lines)
    rows = []
    for step in page.steps:
        formulas = list(islice(remaining, len(step.formulas)))
        per_class = list(islice(remaining, len(classes))) if step.per_class else []
        rows.append((formulas, per_class))
    blocks = tuple(
        Block(step.note, tuple(map(measure_of, formulas)), tuple(map(measure_of, per_class)))
        for step, (formulas, per_class) in zip(page.steps, rows, strict=True)
    )
    top, theme = _HEADER_HEIGHT * canvas.text, canvas.theme
    result = flow(blocks, Box(0, top, viewport.width, viewport.height - top), canvas)
    shown = sorted(classes[: result.n_classes or None])

    scene = analysis.scene
    named = tuple((k, scene.classes[k]) for k in shown)
    axes = () if scene.plane.names[0] in ("x₁", "x") else scene.plane.feature_names
    n_hidden = len(page.classes) - len(shown)
    marks = _header(page.title, named, n_hidden, axes, viewport.width, canvas).copy()
    n_steps_shown = len(rows) if scene.layers.step is None else scene.layers.step + 1
    notes = chain(*result.notes[:n_steps_shown])
    marks += [Text(x, y, line, theme.muted, result.note_size) for x, y, line in notes]
    for (formulas, per_class), places in zip(rows[:n_steps_shown], result.places, strict=False):
        ordered = formulas + [per_class[classes.index(k)] for k in shown if per_class]
        for line, (x, y) in zip(ordered, places, strict=True):
            marks += line.marks(x, y, result.size, theme.ink)
    return marks


def measure_of(line: Typeset) -> Measure:
    continued = line.parsed.template.startswith(CONTINUED)
    return Measure(line.width, line.ascent, line.descent, continued)


@lru_cache(maxsize=8)
def _header(
    title: str,
    classes: Sequence[tuple[int, ClassInfo]],
    n_hidden: int,
    axes: Sequence[str],
    width: float,
    canvas: Canvas,
) -> list[Mark]:
    """Draw the key to the subscripts, and on screen the title, which a slide has above."""
    theme, size, x = canvas.theme, canvas.text, 0.0
    y, gap = 0.55 * size, 1.1 * size
    marks: list[Mark] = []
    if canvas.style.live:
        marks.append(Text(0, y, elided(title, size, width, True), theme.ink, size, bold=True))
        x = text_width(title, size, bold=True) + 2 * gap
    colours = theme.strong([info for _, info in classes])
    keys = [
        (f"C{subscript(k + 1)} {isolated(info.name)}", colour)
        for (k, info), colour in zip(classes, colours, strict=True)
    ]
    more = [(f"and {n_hidden} more", theme.muted)] if n_hidden else []
    features = [
        (f"x{j} {isolated(name)}", theme.muted)
        for j, name in zip("₁₂" if len(axes) > 1 else [""], axes, strict=False)
    ]

    def total_width(entries: list[tuple[str, str]]) -> float:
        return sum(text_width(text, size) + gap for text, _ in entries) - gap

    if total_width(keys + more + features) <= width - x:
        more += features
    elif total_width(keys + more) > width - x:
        share = (width - x - total_width(more)) / max(len(keys), 1) - gap
        keys = [(elided(text, size, share), colour) for text, colour in keys if share > 2 * size]
    if canvas.style.live:
        x = max(x, width - total_width(keys + more))
    for text, colour in keys + more:
        if x + text_width(text, size) <= width + 1:
            marks.append(Text(x, y, text, colour, size))
        x += text_width(text, size) + gap
    return marks
