"""One model's equation in brief, to go under its pane on a slide."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from pgm_explorer.base.formatting import number
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.equations.expressions import monomials, offsets
from pgm_explorer.figures.equations.values import Values, boundary_level
from pgm_explorer.figures.marks import Mark
from pgm_explorer.figures.typesetting.formulas import Typeset, typeset
from pgm_explorer.figures.typesetting.latex import live, term
from pgm_explorer.scene.analysis import Analysis

_LINEAR = (r"a_k(\mathbf{x}) = \mathbf{w}_k^\top \mathbf{x} + w_{k0}",)
_QUADRATIC = (
    r"a_k(\mathbf{x}) = \mathbf{x}^\top \mathbf{A}_k \mathbf{x}",
    r"{} + \mathbf{w}_k^\top \mathbf{x} + w_{k0}",
)
_PITCH, _BASELINE = 1.4, 1.0  # in text sizes


@dataclass(frozen=True, eq=False)
class Equation:
    """A typeset equation, measured in canvas units."""

    lines: Sequence[Sequence[Typeset]]
    size: int
    colour: str

    @property
    def width(self) -> float:
        return self.size * max(sum(piece.width for piece in line) for line in self.lines)

    @property
    def height(self) -> float:
        return self.size * _PITCH * len(self.lines)

    def marks(self, x: float, y: float) -> list[Mark]:
        """Draw the equation with its top left corner at (x, y)."""
        marks: list[Mark] = []
        for row, line in enumerate(self.lines):
            left, baseline = x, y + (row * _PITCH + _BASELINE) * self.size
            for piece in line:
                marks += piece.marks(left, baseline, self.size, self.colour)
                left += piece.width * self.size
        return marks


def model_equation(
    analysis: Analysis, key: str, canvas: Canvas, room: float = math.inf
) -> Equation | None:
    """Typeset the boundary of two classes, or for more the general form of a score.

    Lines break between terms to fit `room`. Returns None with fewer than two classes, with a
    category on an axis, and while the fit or the typesetting is pending.
    """
    fit = analysis.fit(key)
    if fit is None or len(analysis.present) < 2 or analysis.scene.plane.has_categories:
        return None
    values = Values(analysis, key, fit)
    equation, definitions = _formulas(analysis, values)
    ink = canvas.theme.ink
    pieces = typeset(analysis, [*equation, *definitions], canvas)
    if pieces is None:
        return None
    terms, defined = pieces[: len(equation)], pieces[len(equation) :]
    choices = [
        Equation(_broken(terms, room / size) + _broken(defined, room / size), size, ink)
        for size in range(round(1.15 * canvas.text), canvas.text - 1, -1)
    ]
    return min(choices, key=lambda choice: len(choice.lines))


def _formulas(analysis: Analysis, values: Values) -> tuple[Sequence[str], Sequence[str]]:
    """Return the pieces of the equation, and those that define its symbols."""
    if not values.closed_form:
        return [r"\text{no closed-form boundary}"], []
    if len(analysis.present) == 2:
        return _boundary(analysis, values), [rf"{offset} \;\;" for offset in offsets(values)]
    if values.one_feature:
        square = "" if values.linear else "A_k x^2 + "
        return [f"a_k(x) = {square}w_k x + w_{{k0}}"], []
    return _LINEAR if values.linear else _QUADRATIC, []


def _boundary(analysis: Analysis, values: Values) -> list[str]:
    """Write the boundary's equation with three digits, like the pane's caption."""
    first, second = analysis.sides
    (lead, name), *rest = monomials(values.log_odds(first, second), values)
    level = boundary_level(analysis, first, second)
    pieces = [live(number(lead)) + name, *(term(value, number) + name for value, name in rest)]
    pieces[-1] += " = " + live(number(level) if level else "0")
    return pieces


def _broken(pieces: Sequence[Typeset], room: float) -> list[list[Typeset]]:
    lines: list[list[Typeset]] = []
    for piece in pieces:
        if lines and sum(other.width for other in lines[-1]) + piece.width <= room:
            lines[-1].append(piece)
        else:
            lines.append([piece])
    return lines
