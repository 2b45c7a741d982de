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
    """Each coefficient, and what it multiplies. The terms that the model lacks are left out."""
    x = "u" if values.centred else "x"
    (xx, xy), (_, yy) = form.A.tolist()
    if values.alone:
        return [(xx, f"{x}^2"), (float(form.w[0]), x), (form.w0, "")][values.linear :]
    squares = [
        (xx, f"{x}_1^2"),
        *[(2 * xy, f"{x}_1 {x}_2")] * (not values.diagonal),
        (yy, f"{x}_2^2"),
    ]
    rest = [(float(form.w[0]), f"{x}_1"), (float(form.w[1]), f"{x}_2"), (form.w0, "")]
    return rest if values.linear else squares + rest


def polynomial(form: Quadratic, values: Values) -> list[str]:
    """In pieces, between which a line may break."""
    (lead, name), *rest = monomials(form, values)
    return [live(lead) + name, *(CONTINUED + term(value) + name for value, name in rest)]


def offsets(values: Values) -> list[str]:
    """What u stands for, if the data are far from the origin."""
    if not values.centred:
        return []
    return [
        f"u{j} = x{j}" + (f" {'-' if c > 0 else '+'} {live(short(abs(c)))}" if c else "")
        for j, c in zip([""] if values.alone else ["_1", "_2"], values.origin, strict=False)
    ]
