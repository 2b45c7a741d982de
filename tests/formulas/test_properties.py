"""Random formulas, names and damaged text."""

import math
import operator
from random import Random

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pgm_explorer.formulas import FUNCTIONS, FormulaError, Values, parse, quoted_name, quoted_text
from tests.formulas.columns import TABLE, evaluated, frame_of, plain, through_pandas

NUMBERS = ["x", "y", "µ", "`blood-pressure`", "Sepal.Length", "empty", "0", "1", "2.5", "1e308"]
SHAPES = [
    *(f"(N {symbol} N)" for symbol in ("+", "-", "*", "/", "%", "^", "<", ">=", "==", "!=")),
    *(f"{name}(N)" for name in FUNCTIONS if name not in ("where", "quantile")),
    *("N - N * N", "N / N % N", "-N", "(not N)", "(N > 0 and N)", "(N or N < 2)"),
    *("where(N, N, N)", "where(N, missing, N)", "quantile(N, 1/3)", "(N in (0, -3, 2.5))"),
    *("(T == T)", "(T != T)", "(T in ('Cobh', 'other'))", "is_missing(T)"),
]
FRAGMENTS = [*"()`'\",.=!<>-^%\\\n\0\ud800é²٣ ", " in ", " not ", "missing", "port", "1e", "sd("]


def random_formula(random, depth, kind="N"):
    if kind == "N":
        shape = random.choice(SHAPES if depth and random.random() < 0.85 else NUMBERS)
    else:
        choices = ["port", "class", "'Cobh'", "'other'"]
        shape = random.choice([*choices, "where(N, T, T)", "where(N, T, '')"] if depth else choices)
    return "".join(random_formula(random, depth - 1, c) if c in "NT" else c for c in shape)


def test_pandas_gives_exactly_the_same_values():
    random, compared = Random(0), 0
    training = {name: Values(v.numbers[:3], v.levels) for name, v in TABLE.items()}
    training_frame = frame_of(training)
    for _ in range(1000):
        text = random_formula(random, random.randint(1, 4), random.choice("NNNNT"))
        try:
            values = evaluated(text, TABLE, training)
        except FormulaError:
            continue
        assert through_pandas(text, training=training_frame) == values, text
        compared += 1
    assert compared > 700


def test_damaged_formulas_give_a_column_or_a_message():
    random, accepted = Random(1), 0
    for _ in range(3000):
        text = random_formula(random, random.randint(0, 3))
        for _ in range(random.randint(1, 3)):
            start = random.randint(0, len(text))
            text = text[:start] + random.choice(FRAGMENTS) + text[start + random.randint(0, 3) :]
        try:
            values = evaluated(text)
            parse(text).check_levels(TABLE.get)
        except FormulaError as error:
            assert 0 <= error.start <= error.stop <= len(text), text
            assert str(error).isprintable(), text
        else:
            assert through_pandas(text) == values, text
            accepted += 1
    assert accepted > 30


def test_precedence_is_that_of_python():
    random = Random(2)
    for _ in range(300):
        text = "1.5"
        for _ in range(4):
            symbol = random.choice(["+", "-", "*", "/", "%", "*-", "--"])
            text += symbol + random.choice(["2.0", "3.0^2.0", "2.0^-1.0^2.0", "(7.0-2.0)"])
        assert evaluated(text)[0] == pytest.approx(eval(text.replace("^", "**"))), text


@settings(max_examples=30)
@given(st.lists(st.integers(-9, 9) | st.just(math.nan), min_size=1), st.floats(0, 1))
def test_summaries_are_those_of_pandas(numbers, share):
    table = {"x": Values(np.array(numbers, dtype=float))}
    formula = parse(f"mean(x) + median(x) + sd(x) + min(x) + max(x) + quantile(x, {share})")
    series = frame_of(table)["x"]
    expected = [*series.agg(["mean", "median", "std", "min", "max"]), series.quantile(share)]
    assert formula.summaries(table.get) == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize(("word", "logic"), [("and", operator.and_), ("or", operator.or_)])
def test_logic_is_that_of_nullable_booleans(word, logic):
    truths = [0, 1, math.nan]
    table = {"a": Values(np.repeat(truths, 3)), "b": Values(np.tile(truths, 3))}
    frame = frame_of(table).astype("boolean")
    expected = logic(frame["a"], ~frame["b"]).to_numpy(float, na_value=np.nan)
    assert evaluated(f"a {word} not b", table) == plain(Values(expected))


ANY_TEXT = st.text(
    st.sampled_from("`'\"\\\n\0 .(){}a1µ") | st.characters(codec="utf-8"), max_size=8
)


@settings(max_examples=60)
@given(ANY_TEXT, ANY_TEXT.filter(bool))
@example("missing", "'); raise SystemExit #")
@example("`", "''")
@example("a\n", "a\0")
def test_any_name_and_level_can_be_quoted(name, level):
    table = {name: Values(np.array([0.0, 1.0]), (level, level + "x"))}
    text = parse(f"where(x == {quoted_text(level)}, {quoted_text(level)}, '')").renamed("x", name)
    assert parse(text).names == parse(quoted_name(name)).names == (name,)
    assert evaluated(text, table) == through_pandas(text, frame_of(table)) == [level, None]
