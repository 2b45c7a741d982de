"""Bayes' rule at one point: prior × likelihood = joint, and the joints scaled to sum to 1."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers, cleaned
from pgm_explorer.base.formatting import capitalised, from_log, isolated, number
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Axis, Chart, Panel
from pgm_explorer.figures.marks import Curves, Dots, Mark, Text
from pgm_explorer.figures.plotting.table import (
    ALL_ROWS,
    Cells,
    TableCell,
    TableColumn,
    as_text,
    rows_that_fit,
    table_marks,
)
from pgm_explorer.figures.plotting.text import centred_lines, elided, notice
from pgm_explorer.figures.probe.factors import factor_chart
from pgm_explorer.figures.probe.marginal import marginal_panel, why_no_marginal
from pgm_explorer.figures.probe.votes import close_up, vote_table
from pgm_explorer.figures.symbols import Symbol, class_symbols
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.gaps import for_gaps
from pgm_explorer.models.fit import Fit, log_of
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.readouts.probe import blank_axis, position_text, probe_position
from pgm_explorer.scene.view import Bounds

_COLUMNS = (
    TableColumn("class", 0.85, align=0),
    TableColumn("prior", 0.8),
    TableColumn("likelihood p(x | Cₖ)", 1.38, sign="×"),
    TableColumn("joint p(x, Cₖ)", 1.35, sign="="),
    TableColumn("posterior P(Cₖ | x)", 1.35, sign="→"),
)
# Where a slide is narrower than this many text sizes, a heading loses its symbols.
_ROOMY = 46
_BRIEF_COLUMNS = tuple(replace(column, heading=column.heading.split()[0]) for column in _COLUMNS)
_MAX_LOG_ODDS = 7.0  # on the sigmoid's plot
_LOG_ODDS = np.linspace(-_MAX_LOG_ODDS, _MAX_LOG_ODDS, 43)
_SIGMOID = np.column_stack([_LOG_ODDS, 1 / (1 + np.exp(-_LOG_ODDS))])
_NO_DENSITIES = (
    "{} has no likelihoods or joints: it fits the posterior directly and never models where a "
    "class's points lie."
)
_COMPUTED = (
    "{} is fitted to computed features, so its likelihoods are not densities over the plane."
)


def bayes_rule(
    analysis: Analysis, canvas: Canvas, position: Floats | None = None, key: str | None = None
) -> Chart:
    """Show Bayes' rule at `position` under model `key`: by default the probe and selection."""
    scene, key = analysis.scene, key or analysis.scene.view.selected
    if scene.plane.has_categories:
        return factor_chart(analysis, canvas)
    if not len(analysis.present):
        return notice("Place some points to follow Bayes' rule at any place among them.", canvas)
    if (fit := analysis.fit(key)) is None:
        return notice(analysis.why_no_fit(key), canvas)
    position = probe_position(analysis) if position is None else position
    point, blank = position.copy(), blank_axis(scene)
    if blank is not None:
        if not fit.components:
            return notice(why_no_marginal(key, scene.plane.names[blank]), canvas)
        point[blank] = np.nan
    log_posteriors = for_gaps(fit, point[None])[0].log_posterior(point[None])[0]
    cells = partial(_cells, analysis, fit, point, log_posteriors, canvas)
    place = position_text(position, scene)
    if scene.plane.kind == "plane":
        place = f"({place})"
    panels = [
        Panel(
            "probe-rule",
            partial(_table, key, fit, cells, canvas),
            tables=lambda: as_text(*cells(ALL_ROWS)),
            title=MODELS[key].name,
            subtitle=f"at x = {place}",
            weight=2.5,
        )
    ]
    if blank is not None:
        known, unknown = (isolated(scene.plane.names[axis]) for axis in (1 - blank, blank))
        subtitle = f"{panels[0].subtitle}: from {known} alone, with {unknown} integrated out"
        marginals = marginal_panel(analysis, fit, 1 - blank, float(point[1 - blank]), canvas)
        panels = [replace(panels[0], subtitle=subtitle), marginals]
        return Chart(panels, columns=2 if canvas.style.live else 1)
    if voters := fit.voters(position):
        table = partial(vote_table, analysis, voters, fit.posterior(position[None])[0], canvas)
        panels = [
            replace(panels[0], draw=table, tables=None),
            close_up(analysis, voters, position, canvas),
        ]
        return Chart(panels, columns=2 if canvas.width > canvas.height else 1)
    if len(analysis.present) == 2:
        first, second = (elided(scene.classes[k].name, 1, 6) for k in analysis.sides)
        log_odds = float(cleaned(np.subtract(*log_posteriors[analysis.sides])))
        panels.append(
            Panel(
                "probe-sigmoid",
                partial(_sigmoid, analysis, log_odds, canvas),
                Bounds(-_MAX_LOG_ODDS - 0.5, _MAX_LOG_ODDS + 0.5, -0.07, 1.07),
                Axis("log-odds a", ((-5.0, "−5"), (0.0, "0"), (5.0, "5"))),
                Axis("", ((0.0, "0"), (0.5, "½"), (1.0, "1"))),
                title="σ(a)",
                subtitle=f"{first} against {second}",
            )
        )
    return Chart(panels, columns=len(panels) if canvas.style.live else 1)


def _table(
    key: str, fit: Fit, cells: Callable[[int], Cells], canvas: Canvas, sheet: Viewport
) -> list[Mark]:
    columns, rows = cells(max(rows_that_fit(sheet, canvas) - 1, 2))
    if not fit.densities:
        template = _COMPUTED if MODELS[key].generative else _NO_DENSITIES
        reason = template.format(capitalised(MODELS[key].noun))
        return _posteriors_only((columns, rows), reason, sheet, canvas)
    narrow = not canvas.style.live and sheet.width < _ROOMY * canvas.text
    return table_marks(_BRIEF_COLUMNS if narrow else columns, rows, sheet, canvas)


def _log_likelihoods(fit: Fit, point: Floats) -> Floats:
    """Return ln p(x | Cₖ), over the one coordinate that the point has if the other is NaN."""
    if (gaps := np.isnan(point)).any() and fit.components:
        axis = int(gaps.argmin())
        return fit.components.marginal_log_densities(axis, point[[axis]], len(fit.priors))[0]
    assert fit.densities
    return fit.densities.log_likelihood(point[None])[0]


def _cells(
    analysis: Analysis, fit: Fit, point: Floats, log_posteriors: Floats, canvas: Canvas, room: int
) -> Cells:
    classes, present = analysis.scene.classes, analysis.present
    symbols = class_symbols(classes, 0.8 * canvas.text, canvas)
    colours = canvas.theme.colours(classes)
    ranked = present[np.argsort(-log_posteriors[present], kind="stable")]
    shown = np.sort(ranked if len(ranked) <= room else ranked[: room - 1]).tolist()
    rest = ranked[len(shown) :]

    # Logarithms throughout: far from the data the densities are too small for a float.
    terms = {"posterior": log_posteriors}
    if fit.densities:
        priors, likelihoods = log_of(fit.priors), _log_likelihoods(fit, point)
        terms = {"prior": priors, "likelihood": likelihoods, "joint": priors + likelihoods, **terms}
    # The likelihoods and the joints share a scale, so that the prior is seen to shorten each bar.
    log_scale = terms["likelihood"][present].max() if "likelihood" in terms else 0.0

    def cell(name: str, k: int) -> TableCell:
        log = float(terms[name][k])
        bar_log = log - log_scale if name in ("likelihood", "joint") else log
        is_winner = name == "posterior" and k == int(ranked[0])
        return TableCell(from_log(log), math.exp(min(bar_log, 0)), colours[k], bold=is_winner)

    def total(name: str, members: Integers, prefix: str = "") -> TableCell:
        if name == "likelihood":  # their sum means nothing
            return TableCell()
        return TableCell(prefix + from_log(float(np.logaddexp.reduce(terms[name][members]))))

    rows = [
        [TableCell(classes[k].name, symbol=symbols[k]), *(cell(name, k) for name in terms)]
        for k in shown
    ]
    if len(rest):
        rows.append([TableCell(f"{len(rest)} others"), *(total(name, rest) for name in terms)])
    if "joint" not in terms:
        return (_COLUMNS[0], replace(_COLUMNS[-1], sign="")), rows
    x = "x₂" if np.isnan(point[0]) else "x₁" if np.isnan(point[1]) else "x"
    sums = (total(name, present, f"p({x}) = " if name == "joint" else "") for name in terms)
    rows.append([TableCell("sum"), *sums])
    prior = replace(_COLUMNS[1], heading=f"prior {analysis.scene.prior_symbol}")
    others = (replace(column, heading=column.heading.replace("x", x)) for column in _COLUMNS[2:])
    return (_COLUMNS[0], prior, *others), rows


def _posteriors_only(cells: Cells, reason: str, sheet: Viewport, canvas: Canvas) -> list[Mark]:
    half = sheet.width / 2
    left, right = (
        Viewport(Bounds(start, start + half, sheet.height, 0), half, sheet.height)
        for start in (0, half)
    )
    return [*table_marks(*cells, left, canvas), *centred_lines(reason, right, canvas)]


def _sigmoid(analysis: Analysis, log_odds: float, canvas: Canvas, view: Viewport) -> list[Mark]:
    """Draw the sigmoid with the probe on it, at the edge if its log-odds are out of range."""
    theme, size = canvas.theme, canvas.text
    log_posterior = -float(np.logaddexp(0, -log_odds))
    x, y = min(max(log_odds, -_MAX_LOG_ODDS), _MAX_LOG_ODDS), math.exp(log_posterior)
    left, _, bottom, top = view.bounds
    colour = theme.colours(analysis.scene.classes)[analysis.sides[0]]
    pad, step = view.pixel * size * (0.4, 1.3)
    places = (
        (left + pad, top - 0.6 * step),
        (left + pad, top - 1.6 * step),
        (-left - pad, bottom + 0.6 * step),
    )
    texts = (
        f"odds {from_log(log_odds)}",
        f"a = {number(log_odds)}",
        f"σ(a) = {from_log(log_posterior)}",
    )
    return [
        Curves([np.array([[x, bottom], [x, y]])], theme.faint, canvas.stroke),
        Curves([_SIGMOID], theme.muted, 1.6 * canvas.stroke, role="sigmoid"),
        Dots.alike(np.array([[x, y]]), Symbol("circle", 10 * canvas.stroke, colour), "probe"),
        *(
            Text(*place, text, theme.ink, size, align, role="odds")
            for place, text, align in zip(places, texts, (0, 0, 1), strict=True)
        ),
    ]
