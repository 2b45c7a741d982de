"""Translation of a formula's tree into Python that uses numpy and pandas."""

from pgm_explorer.base.limits import MAX_MAGNITUDE
from pgm_explorer.formulas.syntax import COMPARISONS, PRECEDENCE, SUMMARIES, Term

PANDAS_HELPERS = f'''\
def clean(values):
    """Return an array of floats or text, with NaN for each empty or infinite value."""
    values = np.asarray(values, dtype=object if isinstance(values, str) else None)
    if values.dtype == object:
        values = np.where(pd.isna(values), "", values)
        return np.where(values == "", np.nan, values)
    return np.where(np.isinf(values), np.nan, values.astype(float))


def new_column(frame, values):
    series = pd.Series(clean(values), frame.index)
    return series.mask(series.abs() > {MAX_MAGNITUDE}) if series.dtype == float else series


def is_missing(values):
    return np.where(pd.isna(clean(values)), 1.0, 0.0)


def unless_missing(result, a, b=0):
    return np.where(is_missing(a) + is_missing(b), np.nan, result)


def compare(a, operator, b):
    """Return 1 where the comparison is true, 0 where it is false, and NaN at missing values."""
    test = {{"==": np.equal, "!=": np.not_equal, "<": np.less, "<=": np.less_equal,
             ">": np.greater, ">=": np.greater_equal}}[operator]
    return unless_missing(test(clean(a), clean(b)), a, b)


def is_in(values, choices):
    return unless_missing(np.any([clean(values) == clean(c) for c in choices], axis=0), values)


def power(a, b):
    return unless_missing(np.power(clean(a), clean(b)), a, b)


def remainder(a, b):
    return np.where(abs(clean(a)) > 1e20 * abs(clean(b)), np.nan, clean(a)) % clean(b)


def both(a, b):
    return np.where((clean(a) == 0) | (clean(b) == 0), 0.0, unless_missing(1.0, a, b))


def either(a, b):
    return opposite(both(opposite(a), opposite(b)))


def opposite(condition):
    return compare(condition, "==", 0)


def where(condition, a, b):
    return unless_missing(np.where(clean(condition) == 0, clean(b), clean(a)), condition)
'''

# Each helper cleans its own arguments.
_HELPERS = {
    **{"and": "both", "or": "either", "not": "opposite"},
    **{"^": "power", "%": "remainder", "where": "where", "is_missing": "is_missing"},
}
_NUMPY_NAMES = {"ln": "log", "round": "rint", "sd": "std"}
_INFIX = ("+", "-", "*", "/")
_NEVER_INFINITE = (*COMPARISONS, "in", "and", "or", "not", "where", "is_missing", "missing")


def as_series(term: Term, frame: str, summary_frame: str) -> str:
    return f"new_column({frame}, {_Translator(frame, summary_frame).code(term)})"


class _Translator:
    """Each term is written once, so the code is never much longer than the formula."""

    def __init__(self, frame: str, summary_frame: str) -> None:
        self.frame, self.summary_frame = frame, summary_frame

    def cleaned(self, term: Term) -> str:
        code = self.code(term)
        return code if term.kind in _NEVER_INFINITE else f"clean({code})"

    def code(self, term: Term) -> str:
        """Return code that may leave an infinity where the formula has a missing value."""
        kind, operands = term.kind, term.operands
        if not operands:
            leaves = {"column": f"{self.frame}[{term.text!r}]", "text": repr(term.text)}
            return (leaves | {"number": repr(term.number), "missing": "np.nan"})[kind]
        if kind in SUMMARIES:
            column = _Translator(self.summary_frame, self.summary_frame).cleaned(operands[0])
            options = ["ddof=1"] if kind == "sd" else map(self.code, operands[1:])
            return f"np.nan{_NUMPY_NAMES.get(kind, kind)}({', '.join([column, *options])})"
        if kind in _HELPERS:
            return f"{_HELPERS[kind]}({', '.join(map(self.code, operands))})"
        if kind in COMPARISONS:
            return f"compare({self.code(operands[0])}, {kind!r}, {self.code(operands[1])})"
        if kind == "in":
            return f"is_in({self.code(operands[0])}, [{', '.join(map(self.code, operands[1:]))}])"
        if kind in _INFIX:
            left, right = operands
            # Dividing by infinity gives a number, and a Python float cannot be divided by 0.
            if kind == "/" and not (right.kind == "number" and right.number):
                second = self.cleaned(right)
            else:
                second = self._operand(right, PRECEDENCE[kind] + 1)
            return f"{self._operand(left, PRECEDENCE[kind])} {kind} {second}"
        if kind == "negate":
            return f"-{self._operand(operands[0], PRECEDENCE[kind])}"
        # Of the remaining functions, only exp can turn an infinity back into a number.
        argument = self.cleaned(operands[0]) if kind == "exp" else self._operand(operands[0], 0)
        return f"np.{_NUMPY_NAMES.get(kind, kind)}({argument})"

    def _operand(self, term: Term, precedence: int) -> str:
        if term.kind == "column":  # A column of integers would overflow silently.
            return self.cleaned(term)
        code = self.code(term)
        return f"({code})" if term.kind in _INFIX and PRECEDENCE[term.kind] < precedence else code
