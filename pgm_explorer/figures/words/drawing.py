"""Helpers shared by the charts of words: model lookup, tints and running text."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import wraps
from itertools import islice

from pgm_explorer.base.formatting import ISOLATE, isolated, number, percent
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Builder, Chart
from pgm_explorer.figures.font import text_width
from pgm_explorer.figures.marks import Mark, Shapes, Text, rectangle
from pgm_explorer.figures.plotting.text import elided, notice
from pgm_explorer.figures.theme import Theme, mix
from pgm_explorer.models.words.bags import words_of
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.words.model import WordModel, word_model

_FULL_TINT = 2.5  # the log-ratio that gets the strongest tint: odds of 12 to 1
_MAX_RUNNING_WORDS = 600  # more words than any plot holds


def with_model(build: Callable[[Analysis, WordModel, Canvas], Chart]) -> Builder:
    """Wrap a builder to show a notice until there is a model, and to credit the data."""

    @wraps(build)
    def builder(analysis: Analysis, canvas: Canvas) -> Chart:
        model = word_model(analysis)
        if isinstance(model, str):
            return notice(model, canvas)
        chart = build(analysis, model, canvas)
        credit = analysis.scene.credit
        return replace(chart, footer=f"{chart.footer} {credit}".strip())

    return builder


def short_name(scene: Scene, label: int) -> str:
    return elided(scene.classes[label].name, 1, 11)


def pair_names(scene: Scene, model: WordModel) -> tuple[str, str]:
    return short_name(scene, model.pair[0]), short_name(scene, model.pair[1])


def pair_colours(scene: Scene, model: WordModel, theme: Theme) -> tuple[str, str]:
    colours = theme.colours(scene.classes)
    return colours[model.pair[0]], colours[model.pair[1]]


def signed(value: float) -> str:
    """Format a number with its sign. Rounding error around 0, such as 1e-16, is shown as 0."""
    value = round(value, 12) if math.isfinite(value) else value
    return ("+" if value > 0 else "") + number(value)


def chance(share: float, *, exact: bool) -> str:
    """Format a probability, showing 0% or 100% only if it is `exact` and not merely rounded."""
    if exact:
        return f"{share:.0%}"
    if share < 0.001:
        return "< 0.1%"
    return "> 99.9%" if share > 0.999 else percent(share)


def tint(log_ratio: float, colours: tuple[str, str], theme: Theme) -> str:
    """Return a word's background: the favoured class's colour, as strong as the evidence."""
    if math.isnan(log_ratio):
        return theme.faint
    strength = round(min(abs(log_ratio) / _FULL_TINT, 1), 2)
    return mix(theme.background, colours[log_ratio < 0], 0.6 * strength)


def running_text(
    text: str,
    model: WordModel,
    colours: tuple[str, str],
    canvas: Canvas,
    viewport: Viewport,
    peers: Sequence[str] = (),
) -> list[Mark]:
    """Draw text with its words tinted by their evidence, and the ignored ones struck out.

    `peers` are the texts in the neighbouring panels, which are all drawn at one size.
    """
    theme = canvas.theme
    em = min(_running_size(peer, canvas, viewport) for peer in (text, *peers))
    marks: list[Mark] = []
    right_to_left = ISOLATE in isolated(next(filter(str.isalpha, text), ""))
    for x, y, piece in _flow_text(text, em, viewport):
        if right_to_left:
            x = viewport.width - x - text_width(piece, em)
        words, right = words_of(piece), x + text_width(piece, em)
        columns = [j for j in map(model.corpus.bags.column, words) if j is not None]
        if columns:
            ratio = sum(model.all_log_ratios[columns].tolist())
            box = rectangle(x - 0.15 * em, right + 0.15 * em, y - 0.68 * em, y + 0.72 * em)
            marks.append(Shapes([box], tint(ratio, colours, theme)))
        elif words:
            marks.append(Shapes([rectangle(x, right, y + 0.06 * em, y + 0.13 * em)], theme.muted))
        marks.append(Text(x, y, piece, theme.ink if columns else theme.muted, em, role="word"))
    return marks


def _running_size(text: str, canvas: Canvas, viewport: Viewport) -> int:
    """Return the text size, which is enlarged on a slide if the whole text still fits."""
    pieces = text.split(maxsplit=_MAX_RUNNING_WORDS)
    for growth in canvas.style.text_growths:
        em = round(growth * canvas.text)
        fits = [piece for _, _, piece in _flow_text(text, em, viewport)] == pieces
        if fits and viewport.height >= 1.65 * em:
            return em
    return canvas.text


def _flow_text(text: str, em: int, viewport: Viewport) -> Iterator[tuple[float, float, str]]:
    """Yield x, y and each space-separated piece, ending with an ellipsis if room runs out."""
    margin, pitch = 0.2 * em, 1.65 * em
    x, y = margin, 0.9 * em
    for piece in islice(text.split(maxsplit=_MAX_RUNNING_WORDS), _MAX_RUNNING_WORDS):
        last_line = y + pitch + 0.75 * em > viewport.height
        piece = elided(piece, em, viewport.width - 2 * em)
        if x + text_width(piece, em) > viewport.width - margin - 1.5 * em * last_line:
            if last_line:
                yield x, y, "…"
                return
            x, y = margin, y + pitch
        yield x, y, piece
        x += text_width(piece, em) + 0.5 * em
