import numpy as np
import pytest

from pgm_explorer.formulas import FUNCTIONS, FormulaError, Values, parse
from tests.formulas.columns import FRAME, TABLE, evaluated, frame_of, through_pandas

GAP = None
ANSWERS = {
    "1 + 2 * 3 - 8 / 4 / 2": [6] * 4,
    "-2^2 + 2^3^2 + 2^-1": [508.5] * 4,
    "(-2)^2 − +.5e1": [-1] * 4,
    "x - (y - 1)": [2, 6, GAP, GAP],
    "y % 2 + x % -2": [-1, 1, GAP, GAP],
    "µ * µ": [9e18, 16e18, 0, 1],
    "1 / (1 / y)": [GAP, -3, 4, GAP],
    "exp(ln(y - y))": [GAP] * 4,
    "x * 1e150": [1e150, GAP, GAP, GAP],
    "1e200 * x > 1e200": [0, 1, GAP, 1],
    "y % 0": [GAP] * 4,
    "1e100 % 3": [GAP] * 4,
    "1 / 0": [GAP] * 4,
    "9^9^9^9": [GAP] * 4,
    "x^0 + 1^y": [2, 2, GAP, GAP],
    "sqrt(y) + log10(100) + exp(0) + ln(1)": [3, GAP, 5, GAP],
    "round(Sepal.Length)": [0, 2, 2, 0],
    "abs(floor(Sepal.Length))": [0, 1, 2, 1],
    "`blood-pressure`": [80, 0, GAP, 70],
    "x > median(x)": [0, 0, GAP, 1],
    "not x > 1": [1, 0, GAP, 0],
    "x != 2": [1, 0, GAP, 1],
    "(x > 1) + (x >= 1)": [1, 2, GAP, 2],
    "is_missing(x) or x > 4": [0, 0, 1, 1],
    "x > 1 and y < 0": [0, 1, 0, GAP],
    "x == 1 or x == 2 and y": [1, 1, GAP, 0],
    "y in (-3, 4)": [0, 1, 1, GAP],
    "port == 'Cobh' and not `Passenger Id` % 3 == 0": [1, 0, 0, GAP],
    "port != 'Atlantis'": [1, 1, GAP, GAP],
    "port in (\"Southampton\", 'Cherbourg')": [0, 1, GAP, GAP],
    "port == class": [1, 0, GAP, GAP],
    "is_missing(port)": [0, 0, 1, 1],
    "empty == 'Cobh'": [GAP] * 4,
    "where(y != 0, y, missing)": [GAP, -3, 4, GAP],
    "where(x > 1, 'high', 'low')": ["low", "high", GAP, "high"],
    "where(x > 1, 'it''s', '')": [GAP, "it's", GAP, "it's"],
    "where(is_missing(port), class, port)": ["Cobh", *["Southampton"] * 3],
    "'a'": ["a"] * 4,
    "mean(x > 1) * 3 + min(y) + max(y)": [3] * 4,
    "sd(where(x < 5, 2 * x, 6))": [2] * 4,
    "quantile(x, 3 / 4)": [3.5] * 4,
    "median(abs(x - median(x)))": [1] * 4,
    "is_missing(mean(empty)) + is_missing(sd(where(x == 1, x, missing)))": [2] * 4,
}


@pytest.mark.parametrize("text", ANSWERS)
def test_values(text):
    assert evaluated(text) == ANSWERS[text]
    assert through_pandas(text) == ANSWERS[text]
    assert through_pandas(text, FRAME.astype({"port": "category"})) == ANSWERS[text]


@pytest.mark.parametrize(
    ("text", "place", "advice"),
    [
        (" ", "", "empty"),
        ("x = 1", "=", "write “==”"),
        ("x > 1 & y > 1", "&", "write “and”"),
        ("x > 1 && y > 1", "&&", "write “and”"),
        ("x > 1 | y > 1", "|", "write “or”"),
        ("x > 1 AND y > 1", "AND", "lower case"),
        ("!is_missing(x)", "!", "write “not”"),
        ("x ** 2", "**", "write “^”"),
        ("port == ‘Cobh’", "‘", "write “'”"),
        ("log(x)", "log", "Write ln"),
        ("meadian(x)", "meadian", "Did you mean median?"),
        ("ifelse(x, 1, 2)", "ifelse", "Did you mean where?"),
        ("width (cm) > 1", "width", "backticks"),
        ("1 < x < 2", "<", "1 < x and x < 2"),
        ("x == 1 or 2", "2", "whole condition"),
        ("x not in (1, 2)", "not", "not x in"),
        ("x == missing", "missing", "is_missing"),
        ("x is missing", "is", "is_missing"),
        ("port != ''", "''", "is_missing"),
        ("where(x > 0, x, NA)", "NA", "Did you mean missing?"),
        ("port == Cobh", "Cobh", "needs quotes: 'Cobh'"),
        ("port in (Cobh)", "Cobh", "in quotes"),
        ("where(x > 1, high, low)", "high", "in quotes: 'high'"),
        ("Passenger Id > 3", "Passenger Id", "`Passenger Id`"),
        ("PassengerId > 3", "PassengerId", "Did you mean `Passenger Id`?"),
        ("'Passenger Id' > 3", "'Passenger Id'", "write `Passenger Id`"),
        ("'port' == 'Cobh'", "'port'", "write port"),
        ("blood-pressure > 0", "blood", "`blood-pressure`"),
        ("mean(sepal.length)", "sepal.length", "Did you mean Sepal.Length?"),
        ("x > median", "median", "parentheses"),
        ("x > 1,5", ",", "decimal point"),
        ("quantile(x, 0,5)", "quantile(x, 0,5)", "decimal point"),
        ("quantile(x, 25)", "25", "from 0 to 1"),
        ("quantile(x, y)", "y", "from 0 to 1"),
        ("max(x, y)", "max(x, y)", "takes 1 value, not 2"),
        ("mean(3)", "3", "needs a column"),
        ("x == '1'", "'1'", "without quotes"),
        ("port == 1", "1", "needs quotes: '1'"),
        ("port > 1", "port", "is text"),
        ("where(x, 'a', 0)", "'a'", "cannot mix"),
        ("port == 'Cob'", "'Cob'", "Did you mean 'Cobh'?"),
        ("'southampton' != port", "'southampton'", "Did you mean 'Southampton'?"),
        ("port in ('Cobh', 'Cherbourg')", "'Cherbourg'", "It has “Cobh” and “Southampton”."),
        ("2x", "x", "operator"),
        ("x >", "", "must follow “>”"),
        ("ln(x", "(", "never closed"),
        ("x)", ")", "no “(”"),
        ("port == 'Cobh", "'", "never closed"),
        ("1e999", "1e999", "too large"),
        ("__import__('os')", "__import__", "no function"),
        ("x.tofile('a')", "x.tofile", "no function"),
        pytest.param("x" + " " * 999 + "y", "y", "1,000 characters", id="long"),
        pytest.param("(" * 1000, "(", "more than 64", id="parentheses"),
        pytest.param("-" * 999 + "x", "-", "more than 64", id="signs"),
        pytest.param("x" + "^x" * 499, "x", "more than 64", id="powers"),
        pytest.param("x" + "+x" * 499, "x", "more than 64", id="sum"),
    ],
)
def test_a_mistake_gets_its_place_and_advice(text, place, advice):
    with pytest.raises(FormulaError) as raised:
        evaluated(text)
        parse(text).check_levels(TABLE.get)
    error = raised.value
    assert text[error.start : error.stop] == place
    assert str(error).startswith(f"At character {error.start + 1:,} ")
    assert advice in str(error)


@pytest.mark.parametrize("opening", ["exp(", "median(", "where(x, 1, ", "x/mean("])
def test_the_deepest_formulas_translate(opening):
    depth = 32 if "/" in opening else 64
    text = opening * depth + "x" + ")" * depth
    assert through_pandas(text) == evaluated(text)


def test_a_test_file_uses_the_training_summaries():
    test = {"x": Values(np.array([1.0, 100.0, 200.0]))}
    text = "x - median(x) + max(y)"
    assert evaluated(text, test, TABLE) == through_pandas(text, frame_of(test)) == [3, 102, 202]


def test_a_table_may_have_no_rows():
    assert evaluated("x > mean(x)", {"x": Values(np.empty(0))}) == []


def test_levels_follow_the_formula_and_zero_has_no_sign():
    assert parse("where(x > 1, 'low', 'high')").evaluate(TABLE.get, 4, ()).levels == ("low", "high")
    assert not np.signbit(parse("round(Sepal.Length)").evaluate(TABLE.get, 4, ()).numbers).any()


def test_a_formula_is_a_value():
    formula = parse("y + mean(`x`) > y")
    parse.cache_clear()
    assert {formula} == {parse(formula.text)}
    assert formula.names == ("y", "x")


def test_conditions():
    for text in ("(x > 1)", "not x", "x in (1)", "is_missing(x)", "where(x, y > 1, y < 1)"):
        assert parse(text).is_condition
    for text in ("x", "(x > 1) * 2", "mean(x > 1)", "where(x > 1, 1, 0)"):
        assert not parse(text).is_condition


def test_renaming_touches_only_the_column():
    assert parse("mean(mean)+ means>1 or a=='mean'").renamed("mean", "in") == (
        "mean(`in`)+ means>1 or a=='mean'"
    )
    assert parse("not`a b`in(1)").renamed("a b", "c") == "not c in(1)"
    with pytest.raises(FormulaError, match="1,000 characters"):
        parse("x + x").renamed("x", "y" * 500)


def test_the_python_is_readable():
    assert parse("mpg > median(mpg)").as_pandas("test", "train") == (
        "new_column(test, compare(test['mpg'], '>', np.nanmedian(clean(train['mpg']))))"
    )


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_listed_function_works(name):
    arguments = {"where": "x, y, 1", "quantile": "x, 0.3"}.get(name, "x")
    assert evaluated(f"{name}({arguments})") == through_pandas(f"{name}({arguments})")
