"""The grammar of formulas, and the messages for text that breaks it."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import NamedTuple

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import MINUS, counted, isolated, printable

MAX_LENGTH = 1000
# This bounds every recursion over a tree, and keeps its translation within what Python can parse.
MAX_DEPTH = 64

FUNCTIONS = {
    "ln": "ln(x) is the natural logarithm.",
    "log10": "log10(x) is the logarithm to base 10.",
    "exp": "exp(x) is e to the power x.",
    "sqrt": "sqrt(x) is the square root.",
    "abs": "abs(x) is the absolute value.",
    "round": "round(x) is the nearest whole number; a half goes to the even one.",
    "floor": "floor(x) rounds down to a whole number.",
    "is_missing": "is_missing(x) is true where x has no value.",
    "where": "where(condition, a, b) is a where the condition is true, and b where it is false.",
    "mean": "mean(column) is the average of a column.",
    "median": "median(column) is the middle value of a column.",
    "sd": "sd(column) is the standard deviation of a column, with the divisor n − 1.",
    "min": "min(column) is the smallest value of a column.",
    "max": "max(column) is the largest value of a column.",
    "quantile": "quantile(column, p) is the value with a share p of the column below it.",
}
SUMMARIES = ("mean", "median", "sd", "min", "max", "quantile")
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
PRECEDENCE = {
    **{"or": 1, "and": 2, "not": 3, "in": 4, **dict.fromkeys(COMPARISONS, 4)},
    **{"+": 5, "-": 5, "*": 6, "/": 6, "%": 6, "negate": 7, "^": 8},
}
_KEYWORDS = ("and", "or", "not", "in", "missing")
_WORD = r"[^\W\d][\w.]*"
_TOKEN = re.compile(
    rf"""(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
    | (?P<word>{_WORD})
    | (?P<column>`(?:[^`]|``)*+`)
    | (?P<text>'(?:[^']|'')*+'|"(?:[^"]|"")*+")
    | (?P<symbol>[=!<>]=|\*\*|&&|\|\||%%|%in%|<>|=[<>]|\S)""",
    re.VERBOSE,
)
# Each key is how other languages, or a textbook, write its value.
_OTHER_SYMBOLS = {
    **{"=": "==", "<>": "!=", "≠": "!=", "=<": "<=", "≤": "<=", "=>": ">=", "≥": ">="},
    **{"&": "and", "&&": "and", "|": "or", "||": "or", "!": "not", "~": "not", "%in%": "in"},
    **{"**": "^", "%%": "%", "×": "*", "÷": "/", ";": ","},
    **dict.fromkeys("‘’“”", "'"),
}
_OTHER_FUNCTIONS = {
    **{"ifelse": "where", "if": "where", "std": "sd", "stdev": "sd", "average": "mean"},
    **dict.fromkeys(("is.na", "isna", "isnan", "isnull", "missing"), "is_missing"),
}
_COMMA_ADVICE = "Write numbers with a decimal point and no commas, as in 1234.5."


class FormulaError(InputError):
    """A mistake in a formula, at `text[start:stop]`. The span is empty if the text ends early."""

    def __init__(self, cause: str, start: int, stop: int) -> None:
        super().__init__(f"At character {start + 1:,} of the formula: {printable(cause).strip()}")
        self.start, self.stop = start, stop


@dataclass(frozen=True, eq=False)
class Term:
    """A node of a formula's tree. Its kind is an operator, a function or the type of a leaf."""

    kind: str
    start: int
    stop: int
    operands: tuple["Term", ...] = ()
    text: str = ""  # a column's name, or a text value
    number: float = math.nan
    depth: int = 0

    def walk(self) -> Iterator["Term"]:
        """Yield every term from left to right, each after its operands."""
        for operand in self.operands:
            yield from operand.walk()
        yield self

    @property
    def reads_columns(self) -> bool:
        return any(term.kind == "column" for term in self.walk())

    def error(self, cause: str) -> FormulaError:
        return FormulaError(cause, self.start, self.stop)


class _Token(NamedTuple):
    kind: str
    text: str
    start: int
    stop: int

    def error(self, cause: str) -> FormulaError:
        return FormulaError(cause, self.start, self.stop)


def quoted_name(name: str) -> str:
    """Return a column's name as a formula writes it, between backticks if it needs them."""
    if re.fullmatch(_WORD, name) and name not in _KEYWORDS:
        return name
    return "`" + name.replace("`", "``") + "`"


def quoted_text(text: str) -> str:
    """Return a text value as a formula writes it."""
    return "'" + text.replace("'", "''") + "'"


def cited(text: str) -> str:
    """Quote a user's text for a message, shortened if it is long."""
    return f"“{isolated(text if len(text) <= 40 else text[:39] + '…')}”"


def nearest(word: str, candidates: Iterable[str]) -> str | None:
    """Return the candidate that is spelt most like the word, if any is close."""
    from difflib import get_close_matches

    # The bounds keep a column of free text, with a long level for each row, from taking minutes.
    spellings = {text[:60].casefold(): text for text in islice(candidates, 2000)}
    matches = get_close_matches(word[:60].casefold(), spellings, n=1)
    return spellings[matches[0]] if matches else None


def _tokens(text: str) -> Iterator[_Token]:
    for match in _TOKEN.finditer(text):
        kind, spelling = str(match.lastgroup), match[0]
        if kind == "symbol" or spelling in _KEYWORDS:
            kind = spelling.replace(MINUS, "-")
        token = _Token(kind, spelling, *match.span())
        if kind in _OTHER_SYMBOLS:
            raise token.error(f"write {cited(_OTHER_SYMBOLS[kind])} in place of {cited(kind)}.")
        if kind in ("`", "'", '"'):
            raise token.error(f"this {kind} is never closed. Add another where its text ends.")
        yield token
    yield _Token("end", "", len(text), len(text))


class Parser:
    """A precedence-climbing parser. No part of a formula is ever handed to Python's own."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            cause = f"a formula can have at most {MAX_LENGTH:,} characters. Split it into columns."
            raise FormulaError(cause, MAX_LENGTH, len(text))
        self.text, self.tokens, self.position = text, list(_tokens(text)), 0

    def tree(self) -> Term:
        if self.next.kind == "end":
            raise self.next.error("it is empty. Type a formula, such as x > median(x).")
        term = self._expression(0, 0)
        if self.next.kind != "end":
            raise self._unexpected()
        return term

    @property
    def next(self) -> _Token:
        return self.tokens[self.position]

    @property
    def previous(self) -> _Token:
        return self.tokens[self.position - 1]

    def _take(self, *kinds: str) -> bool:
        if self.next.kind not in kinds:
            return False
        self.position += 1
        return True

    def _expression(self, binding: int, depth: int) -> Term:
        """Parse as far as the next operator whose precedence is `binding` or lower."""
        first, compared = self.next, False
        _check_depth(depth, first)
        left = self._operand(binding, depth + 1)
        while PRECEDENCE.get((operator := self.next).kind, 0) > binding and operator.kind != "not":
            self.position += 1
            precedence = PRECEDENCE[operator.kind]
            if compared and precedence == PRECEDENCE["=="]:
                raise operator.error("join comparisons with “and”, as in 1 < x and x < 2.")
            compared = precedence == PRECEDENCE["=="]
            if operator.kind == "in":
                right = self._choices(depth + 1)
            else:
                # Powers group from the right.
                tighter = precedence - 1 if operator.kind == "^" else precedence
                right = [self._expression(tighter, depth + 1)]
            left = self._operation(operator.kind, first, left, *right)
        return left

    def _operand(self, binding: int, depth: int) -> Term:
        token = self.next
        if binding <= PRECEDENCE["not"] and self._take("not"):
            return self._operation("not", token, self._expression(PRECEDENCE["not"], depth))
        if self._take("-", "+"):
            term = self._expression(PRECEDENCE["negate"], depth)
            if token.kind == "+":
                return term
            if term.kind == "number":
                return Term("number", token.start, self.previous.stop, number=-term.number)
            return self._operation("negate", token, term)
        if self._take("("):
            term = self._expression(0, depth)
            self._close(token)
            return term
        if not self._take("number", "word", "column", "text", "missing"):
            if token.kind == "end":
                raise token.error(f"a value must follow {cited(self.previous.text)}.")
            raise token.error(f"expected a number, a column or text, not {cited(token.text)}.")
        if token.kind in ("word", "missing") and self.next.kind == "(":
            return self._call(token, depth)
        return _leaf(token)

    def _list(self, depth: int) -> list[Term]:
        opening = self.next
        if not self._take("("):
            raise opening.error("“in” needs a list in parentheses, as in x in (1, 2).")
        terms = [] if self.next.kind == ")" else [self._expression(0, depth)]
        while self._take(","):
            terms.append(self._expression(0, depth))
        self._close(opening)
        return terms

    def _choices(self, depth: int) -> list[Term]:
        if not (choices := self._list(depth)):
            raise self.previous.error("the list is empty. Add values, as in x in (1, 2).")
        for choice in choices:
            if choice.kind not in ("number", "text", "missing"):
                raise choice.error("a list holds only numbers, or text in quotes such as 'yes'.")
        return choices

    def _close(self, opening: _Token) -> None:
        if self.next.kind == "end":
            raise opening.error("this “(” is never closed. Add a “)”.")
        if not self._take(")"):
            raise self._unexpected()

    def _call(self, name: _Token, depth: int) -> Term:
        if name.text not in FUNCTIONS:
            raise name.error(f"there is no function {cited(name.text)}. {_function_advice(name)}")
        arguments = self._list(depth)
        expected = {"where": 3, "quantile": 2}.get(name.text, 1)
        if len(arguments) != expected:
            cause = f"{name.text} takes {counted(expected, 'value')}, not {len(arguments)}."
            span = self.text[name.start : self.previous.stop]
            has_comma = len(arguments) > expected and re.search(r"\b[0-9]+,[0-9]", span)
            advice = _COMMA_ADVICE if has_comma else FUNCTIONS[name.text]
            raise FormulaError(f"{cause} {advice}", name.start, self.previous.stop)
        return self._operation(name.text, name, *arguments)

    def _operation(self, kind: str, first: _Token, *operands: Term) -> Term:
        depth = 1 + max(operand.depth for operand in operands)
        _check_depth(depth, self.previous)
        _check_operands(kind, operands)
        return Term(kind, first.start, self.previous.stop, operands, depth=depth)

    def _unexpected(self) -> FormulaError:
        """Explain why the next token cannot follow a complete value."""
        previous, token, later = self.previous, self.next, self.tokens[self.position + 1 :]
        if token.kind == ")":
            return token.error("this “)” has no “(” before it.")
        if token.kind == "," and previous.kind == later[0].kind == "number":
            return token.error(f"a comma cannot be here. {_COMMA_ADVICE}")
        if token.kind == "not" and later[0].kind == "in":
            return token.error("put “not” before the column, as in not x in (1, 2).")
        if token.text.lower() in ("and", "or", "in"):
            return token.error(f"write {cited(token.text.lower())} in lower case.")
        if token.text == "is":
            return token.error("compare with ==, or find missing values with is_missing(x).")
        if previous.kind == "word" and token.kind in ("word", "number"):
            words = takewhile(lambda word: word.kind in ("word", "number"), [token, *later])
            stop = max(word.stop for word in words)
            name = self.text[previous.start : stop]
            cause = f"write {quoted_name(name)} for a column, or {quoted_text(name)} for text."
            return FormulaError(f"a name with spaces needs quoting: {cause}", previous.start, stop)
        if token.kind in ("number", "word", "column", "text", "missing", "not", "("):
            return token.error(f"an operator, such as * or ==, must precede {cited(token.text)}.")
        return token.error(
            f"{cited(token.text)} cannot be here. If it is part of a column's name, "
            "put the name between backticks (`)."
        )


def _leaf(token: _Token) -> Term:
    kind, text, start, stop = token
    if kind == "number":
        if math.isinf(float(text)):
            raise token.error(f"the number {cited(text)} is too large.")
        return Term(kind, start, stop, number=float(text))
    if kind in ("column", "text"):
        text = text[1:-1].replace(text[0] * 2, text[0])
    if kind == "missing" or (kind == "text" and not text):
        return Term("missing", start, stop)
    return Term("text" if kind == "text" else "column", start, stop, text=text)


def _function_advice(name: _Token) -> str:
    spelling = name.text.lower().removeprefix("np.")
    if spelling == "log":
        return "Write ln for the natural logarithm, or log10."
    if function := _OTHER_FUNCTIONS.get(spelling) or nearest(spelling, FUNCTIONS):
        return f"Did you mean {function}?"
    return "To multiply, write *. If a column's name has parentheses, put it between backticks (`)."


def _check_depth(depth: int, token: _Token) -> None:
    if depth > MAX_DEPTH:
        raise token.error(f"more than {MAX_DEPTH} operations build on each other. Split it up.")


def _check_operands(kind: str, operands: tuple[Term, ...]) -> None:
    """Refuse what could be computed, but would silently give something that nobody means."""
    for operand in operands:
        if operand.kind == "missing" and kind in (*COMPARISONS, "in"):
            raise operand.error("a comparison with a missing value is missing. Use is_missing(x).")
        if operand.kind in ("number", "text") and kind in ("and", "or"):
            raise operand.error(
                f"each side of “{kind}” must be a whole condition, as in x == 1 {kind} y == 2."
            )
    first = operands[0]
    if kind in ("==", "!=", "in", "is_missing") and all(term.kind == "text" for term in operands):
        raise first.error(f"quotes make this text. For a column, write {quoted_name(first.text)}.")
    if kind in SUMMARIES and first.kind != "text" and not first.reads_columns:
        raise first.error(f"{kind} needs a column. {FUNCTIONS[kind]}")
    if kind == "quantile" and operands[1].reads_columns:
        raise operands[1].error("the share must be a number from 0 to 1, such as 0.25.")
