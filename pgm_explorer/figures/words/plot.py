"""Documents as points, where the boundary between two classes is a straight line."""

import math
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Axis, Chart, Key, Panel
from pgm_explorer.figures.marks import Curves, Dots, Mark, Shapes
from pgm_explorer.figures.symbols import Symbol, class_symbols, ring_symbol
from pgm_explorer.figures.theme import mix
from pgm_explorer.figures.words.drawing import pair_names, with_model
from pgm_explorer.models.words.multinomial import Counts
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.view import Bounds
from pgm_explorer.scene.words.explanation import explain_message
from pgm_explorer.scene.words.model import Corpus, WordModel, picked_document

_SIZES = ((150, 9.0), (600, 6.0))  # (up to this many documents, marker size)
_MIN_SIZE = 4.5
_MAX_PER_CLASS = 1000
_EDGE = 0.03  # infinite values sit this share of the way into the plot


@dataclass(frozen=True, eq=False)
class Scatter:
    """The documents of the two compared classes, as the points of one plot."""

    rows: Integers  # the documents' rows in the corpus
    positions: Floats  # (n, 2), all within `bounds`
    bounds: Bounds
    message: Floats  # (1, 2), or (0, 2) if it has no words or lies out of view
    slope: float  # the boundary is y = slope · x − β0
    clipped: bool  # some positions stand for infinite ones


def scatters(analysis: Analysis, model: WordModel) -> dict[str, Scatter]:
    """Return both plots by panel key. The second shows the distance from the first's diagonal."""
    corpus, pair = model.corpus, list(model.pair)
    rows, counts = analysis.cached(
        "plotted", (corpus, pair), lambda: _sample_documents(corpus, pair)
    )
    scores = analysis.cached("plot scores", model, lambda: model.fit.log_likelihoods(counts, pair))
    explanation = explain_message(analysis, model)
    # A document is always possible under its own class, so this is never ∞ − ∞.
    differences = np.column_stack([corpus.lengths[rows], scores[:, 0] - scores[:, 1]])
    message_scores, level = explanation.log_likelihoods[pair[::-1]], -model.prior_log_odds
    return {
        "likelihoods": _scatter(rows, scores[:, ::-1], message_scores, 1, level),
        "evidence": _scatter(
            rows, differences, np.array([explanation.counts.sum(), explanation.evidence]), 0, level
        ),
    }


@with_model
def document_plot(analysis: Analysis, model: WordModel, canvas: Canvas) -> Chart:
    scene, corpus, plots = analysis.scene, model.corpus, scatters(analysis, model)
    first, second = pair_names(scene, model)
    shown, total = len(plots["evidence"].rows), corpus.sizes[list(model.pair)].sum()
    remarks = [f"{shown:,} of {total:,} drawn"] if shown < total else []
    if plots["evidence"].clipped:
        remarks.append("±∞ at the edge")
    starred = any(len(scatter.message) for scatter in plots.values())
    star = "★ the message" if starred and canvas.style.live else ""
    labels = {
        "likelihoods": (f"ln p(D | {second})", f"ln p(D | {first})", "Log-likelihoods", star),
        "evidence": (
            "words in D",
            "log-likelihood ratio" if model.bernoulli else "Φ(D)ᵀβ",
            "Their difference",
            ", ".join(remarks),
        ),
    }
    size = canvas.stroke * next((size for limit, size in _SIZES if shown <= limit), _MIN_SIZE)
    symbols = class_symbols(scene.classes, size, canvas)
    panels = [
        Panel(
            key,
            partial(_marks, analysis, model, plots[key], symbols, canvas),
            plots[key].bounds,
            Axis(x),
            Axis(y),
            title=title,
            subtitle=subtitle,
        )
        for key, (x, y, title, subtitle) in labels.items()
    ]
    keys = (
        *(Key(scene.classes[k].name, symbols[k]) for k in model.pair),
        *([Key("the message", _star(canvas))] if starred else []),
        Key("log-odds 0" if model.bernoulli else "Φ(D)ᵀβ + β₀ = 0", line=canvas.theme.ink),
    )
    return Chart(panels, keys, columns=2)


def _sample_documents(corpus: Corpus, pair: list[int]) -> tuple[Integers, Counts]:
    """Sample a large class evenly, so that a change of λ is redrawn within one frame."""
    class_rows = [
        corpus.row(k, 0) + np.arange(n) * corpus.sizes[k] // n
        for k, n in zip(pair, np.minimum(corpus.sizes[pair], _MAX_PER_CLASS), strict=True)
    ]
    # Shuffled, so that neither class is drawn on top of the other.
    rows = np.random.default_rng(0).permutation(np.concatenate(class_rows))
    return rows, corpus.bags.counts[rows]


def _scatter(rows: Integers, values: Floats, message: Floats, slope: int, level: float) -> Scatter:
    ranges = []
    for axis, column in enumerate(values.T):
        # The plot holds the boundary, and does not move while a message is typed.
        if slope:
            included = np.concatenate([column, values[:, 1 - axis]])
        else:
            included = np.append(column, level) if axis == 1 else column
        included = included[np.isfinite(included)]
        low, high = (included.min(), included.max()) if len(included) else (0.0, 0.0)
        margin = max(high - low, 1.0) * (0.08 if np.isfinite(values).all() else 0.16)
        ranges.append((low - margin, high + margin))
    lows, highs = np.transpose(ranges)
    inset = _EDGE * (highs - lows)
    bounds = Bounds(*np.ravel(ranges).tolist())
    return Scatter(
        rows,
        values.clip(lows + inset, highs - inset),
        bounds,
        message[None][bounds.holds(message[None]) & message.any()],
        slope,
        not np.isfinite(values).all(),
    )


def _star(canvas: Canvas) -> Symbol:
    theme = canvas.theme
    return Symbol("star", 13 * canvas.stroke, theme.ink, theme.background, canvas.stroke)


def _marks(
    analysis: Analysis,
    model: WordModel,
    scatter: Scatter,
    symbols: tuple[Symbol, ...],
    canvas: Canvas,
    viewport: Viewport,
) -> list[Mark]:
    scene, theme, corpus = analysis.scene, canvas.theme, model.corpus
    tints = [mix(theme.background, theme.tints(scene.classes)[k], 0.6) for k in model.pair]
    marks = _regions(scatter, model.prior_log_odds, tints, canvas)
    marks.insert(2, Dots(scatter.positions, corpus.labels[scatter.rows], symbols, "points"))
    if picked := picked_document(scene):
        ring = replace(ring_symbol(9 * canvas.stroke, canvas), edge_width=2 * canvas.stroke)
        chosen = scatter.positions[scatter.rows == corpus.row(*picked)]
        marks.append(Dots.alike(chosen, ring, "picked"))
    return [*marks, Dots.alike(scatter.message, _star(canvas), "message")]


def _regions(
    scatter: Scatter, prior_log_odds: float, tints: list[str], canvas: Canvas
) -> list[Mark]:
    """Draw the boundary, with the first class's region above it and the second's below."""
    if math.isnan(prior_log_odds):
        return []
    theme, (left, right, bottom, top) = canvas.theme, scatter.bounds
    far = 2 * max(map(abs, scatter.bounds))
    xs = np.array([left, right])
    line = np.column_stack([xs, scatter.slope * xs - np.clip(prior_log_odds, -far, far)])
    upper, lower = tints
    edges = (upper, max(top, line[:, 1].max())), (lower, min(bottom, line[:, 1].min()))
    return [
        *(Shapes([np.vstack([line, [[right, y], [left, y]]])], fill) for fill, y in edges),
        Curves([line], theme.ink, 2 * canvas.stroke, role="boundary"),
    ]
