"""The selected model's pages of equations, as charts."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, islice

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import capitalised, isolated, subscript
from pgm_explorer.figures.canvas import Box, Canvas, Viewport
from pgm_explorer.figures.chart import Chart, Panel
from pgm_explorer.figures.equations import class_pages, one_feature, pair_pages
from pgm_explorer.figures.equations.by_hand import Working
from pgm_explorer.figures.equations.contents import offered_pages
from pgm_explorer.figures.equations.expressions import CONTINUED, offsets
from pgm_explorer.figures.equations.flow import Block, Measure, flow
from pgm_explorer.figures.equations.pages import Notation, Page, Step
from pgm_explorer.figures.equations.tables import table_chart
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.marks import Mark, Text
from pgm_explorer.figures.plotting.text import elided, notice
from pgm_explorer.figures.theme import Theme
from pgm_explorer.figures.typesetting.formulas import PENDING, Typeset, typeset
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.classes import ClassInfo
from pgm_explorer.scene.pipeline.plane import NEEDS_NUMBERS

# Each page's builders for two features and for one, and how many classes it needs.
_BUILDERS = {
    "estimates": (class_pages.estimates, one_feature.estimates, 1),
    "bayes": (class_pages.bayes, one_feature.bayes, 1),
    "log-odds": (pair_pages.log_odds, one_feature.log_odds, 2),
    "boundary": (pair_pages.boundary, one_feature.boundary, 2),
    "softmax": (class_pages.softmax, one_feature.softmax, 1),
}
# Each page in fractions: its title, its parts, and how many classes it needs and has room for.
_BY_HAND = {
    "hand-means": ("priors and means", (Working.priors, Working.means), 1, 3),
    "hand-scatter": ("scatter", (Working.scatter,), 1, 2),
    "hand-inverse": ("covariances and inverses", (Working.covariances, Working.inverses), 1, 2),
    "hand-boundary": ("the boundary", (Working.boundary,), 2, 2),
    "hand-posterior": ("the posterior at the probe", (Working.posterior,), 1, 3),
}
_MOST_CLASSES = 8
_HEADER = 1.5  # in text sizes


def page_of(key: str, analysis: Analysis, theme: Theme, stacked: bool = True) -> Page | str:
    """The page, or a sentence that says why there is none."""
    needed, model = (_BUILDERS.get(key) or _BY_HAND[key])[2], MODELS[analysis.scene.view.selected]
    if analysis.scene.plane.has_categories:
        return NEEDS_NUMBERS
    if len(analysis.present) < needed:
        if needed == 1:
            return "Add some points to see the equations with their numbers."
        return "This step compares two classes, so it needs points in two classes."
    if (fit := analysis.fit(model.key)) is None:
        return analysis.why_no_fit(model.key) if analysis.given else "Fitting…"
    notation = Notation(analysis, fit, theme)
    if not notation.values.closed_form:
        return f"{capitalised(model.noun)} has no closed-form boundary, so it has no equations."
    if key in _BY_HAND:
        return _by_hand(key, notation, stacked)
    page = (
        _BUILDERS[key][1](notation)
        if analysis.scene.axes.one_feature
        else _BUILDERS[key][0](notation)
    )
    steps = list(page.steps)
    if notation.values.centred:
        centring = [r"\mathbf{u} = \mathbf{x} - \mathbf{c}", *offsets(notation.values)]
        if fit.gaussians:
            centring.append(r"\mathbf{m}_k = \boldsymbol{\mu}_k - \mathbf{c}")
        steps.insert(0, Step("Far from 0", centring))
    return replace(page, title=f"{model.name}: {page.title}", steps=steps)


def _by_hand(key: str, notation: Notation, stacked: bool) -> Page | str:
    title, parts, _, most = _BY_HAND[key]
    classes, name = notation.classes[:most], MODELS[notation.scene.view.selected].name
    try:
        working = Working(notation, classes, stacked)
        steps = [step for part in parts for step in part(working)]
    except InputError as error:
        return str(error)
    if not steps:
        return "The parameters are given, so there are no points to scatter."
    return Page(f"{name} by hand: {title}", steps, classes)


def equation_page(key: str, analysis: Analysis, canvas: Canvas) -> Chart:
    if key == "tables":
        return table_chart(analysis, canvas)
    page = page_of(key, analysis, canvas.theme, not canvas.style.live)
    if isinstance(page, str):
        return notice(page, canvas)
    if (lines := typeset(analysis, _formulas(page), canvas)) is None:
        return notice(PENDING, canvas)
    panel = Panel(f"equations-{key}", partial(_sheet, page, lines, analysis, canvas))
    return Chart([panel], title=page.title)


def equation_steps(key: str, analysis: Analysis, canvas: Canvas) -> list[str]:
    """The names of its lines."""
    page = "" if key == "tables" else page_of(key, analysis, canvas.theme)
    return [] if isinstance(page, str) else [step.note for step in page.steps]


def typeset_ahead(analysis: Analysis, canvas: Canvas) -> None:
    """Set every page of the selected model, so that turning to one shows it at once."""
    for key in {*offered_pages(analysis.scene)} - {"tables"}:
        if isinstance(page := page_of(key, analysis, canvas.theme, stacked=False), Page):
            typeset(analysis, _formulas(page), canvas)


def _formulas(page: Page) -> list[str]:
    classes = page.classes[:_MOST_CLASSES]
    return [
        formula
        for step in page.steps
        for formula in (*step.formulas, *(map(step.each, classes) if step.each else ()))
    ]


def _sheet(
    page: Page, lines: list[Typeset], analysis: Analysis, canvas: Canvas, viewport: Viewport
) -> list[Mark]:
    classes, remaining = list(page.classes[:_MOST_CLASSES]), iter(lines)
    rows = [
        (
            list(islice(remaining, len(s.formulas))),
            list(islice(remaining, len(classes) * bool(s.each))),
        )
        for s in page.steps
    ]
    blocks = tuple(
        Block(step.note, tuple(map(measure_of, formulas)), tuple(map(measure_of, each)))
        for step, (formulas, each) in zip(page.steps, rows, strict=True)
    )
    top, theme = _HEADER * canvas.text, canvas.theme
    result = flow(blocks, Box(0, top, viewport.width, viewport.height - top), canvas)
    shown = sorted(classes[: result.n_classes or None])

    scene = analysis.scene
    named = tuple((k, scene.classes[k]) for k in shown)
    axes = () if scene.plane.names[0] in ("x₁", "x") else scene.plane.feature_names
    hidden = len(page.classes) - len(shown)
    marks = _header(page.title, named, hidden, axes, viewport.width, canvas).copy()
    reached = len(rows) if scene.layers.step is None else scene.layers.step + 1
    notes = chain(*result.notes[:reached])
    marks += [Text(x, y, line, theme.muted, result.note_size) for x, y, line in notes]
    for (formulas, each), places in zip(rows[:reached], result.places, strict=False):
        ordered = formulas + [each[classes.index(k)] for k in shown if each]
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
    hidden: int,
    axes: Sequence[str],
    width: float,
    canvas: Canvas,
) -> list[Mark]:
    """The title, unless a slide has it above, and what the subscripts stand for."""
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
    more = [(f"and {hidden} more", theme.muted)] * bool(hidden)
    features = [
        (f"x{j} {isolated(name)}", theme.muted)
        for j, name in zip("₁₂" if axes[1:] else [""], axes, strict=False)
    ]

    def needed(entries: list[tuple[str, str]]) -> float:
        return sum(text_width(text, size) + gap for text, _ in entries) - gap

    if needed(keys + more + features) <= width - x:
        more += features
    elif needed(keys + more) > width - x:
        share = (width - x - needed(more)) / max(len(keys), 1) - gap
        keys = [(elided(text, size, share), colour) for text, colour in keys if share > 2 * size]
    if canvas.style.live:
        x = max(x, width - needed(keys + more))
    for text, colour in keys + more:
        if x + text_width(text, size) <= width + 1:
            marks.append(Text(x, y, text, colour, size))
        x += text_width(text, size) + gap
    return marks
