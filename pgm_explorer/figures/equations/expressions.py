"""Vectors, matrices and polynomials as formulas."""

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.equations.values import Quadratic, Values
from pgm_explorer.figures.plotting.ticks import short
from pgm_explorer.figures.typesetting.latex import live, matrix, term

# A formula that begins with this carries on from the one before it.
CONTINUED = "{}"


def column(vector: Floats) -> str:
    return matrix([live(value)] for value in vector.tolist())


def symmetric(entries: Floats, *, diagonal: bool = False) -> str:
    (a, b), (_, d) = entries.tolist()
    if diagonal:
        return matrix([[live(a, signed=False), "0"], ["0", live(d, signed=False)]])
    return matrix([[live(a), live(b)], [live(b), live(d)]])


def monomials(form: Quadratic, values: Values) -> list[tuple[float, str]]:
    """Return each coefficient with its monomial, leaving out the terms that the model lacks."""
    x = "u" if values.centred else "x"
    (xx, xy), (_, yy) = form.A.tolist()
    if values.one_feature:
        squares, linear = [(xx, f"{x}^2")], [(float(form.w[0]), x)]
    else:
        squares = [(xx, f"{x}_1^2"), (yy, f"{x}_2^2")]
        if not values.diagonal:
            squares.insert(1, (2 * xy, f"{x}_1 {x}_2"))
        linear = [(float(form.w[0]), f"{x}_1"), (float(form.w[1]), f"{x}_2")]
    return [*([] if values.linear else squares), *linear, (form.w0, "")]


def polynomial(form: Quadratic, values: Values) -> list[str]:
    """Write a polynomial in pieces, between which a line may break."""
    (lead, name), *rest = monomials(form, values)
    return [live(lead) + name, *(CONTINUED + term(value) + name for value, name in rest)]


def offsets(values: Values) -> list[str]:
    """Write the definition of u, if the data are far enough from the origin to need it."""
    if not values.centred:
        return []
    formulas = []
    for j, c in zip([""] if values.one_feature else ["_1", "_2"], values.origin, strict=False):
        sign = "-" if c > 0 else "+"
        formulas.append(f"u{j} = x{j} {sign} {live(short(abs(c)))}" if c else f"u{j} = x{j}")
    return formulas
