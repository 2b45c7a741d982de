"""A script that prepares a table with pandas: its formulas, filter, split, gaps and categories."""

import math
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from pgm_explorer.base.arrays import Integers
from pgm_explorer.export.formats.script_models import model_call, model_lines
from pgm_explorer.formulas import PANDAS_HELPERS, Values, parse
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.resampling import stratified_folds
from pgm_explorer.models.model import Call
from pgm_explorer.models.training import effective_priors
from pgm_explorer.scene.data.axes import Axes
from pgm_explorer.scene.data.computed import FormulaInputs, evaluation_order, typed_levels
from pgm_explorer.scene.data.dataset import names_read
from pgm_explorer.scene.pipeline.results import Results

PANDAS = Call("", "pandas")  # among a script's calls, it asks for the import
_NORMAL = Call("scipy.stats", "multivariate_normal")

_CODED = '''\
def coded(rows, train):
    """Give each category a 0/1 column for every level that training saw, except the first."""
    columns = []
    for name in features:
        if name not in categories:
            columns.append(rows[name])
            continue
        flags = [rows[name] == level for level in sorted(train[name].dropna().unique())]
        if train[name].isna().any():
            flags.append(rows[name].isna())
        columns += flags[1:] or flags
    return np.column_stack(columns).astype(float)
'''
_MARGINAL = '''\
def marginal(model, X):
    """Return a Gaussian model's posteriors from whichever features each row has."""
    if hasattr(model, "steps"):  # a pipeline that standardises them
        X, model = model[:-1].transform(X), model[-1]
    with np.errstate(divide="ignore"):
        scores = np.tile(np.log(model.priors_), (len(X), 1))
    scales = np.sqrt(model.covariances_.diagonal(axis1=1, axis2=2).max(axis=0))
    known = ~np.isnan(X) & (scales > 0)
    for seen in np.unique(known[known.any(axis=1)], axis=0):
        rows, unit = (known == seen).all(axis=1), scales[seen]
        for k, (mean, covariance) in enumerate(zip(model.means_, model.covariances_)):
            shape = covariance[seen][:, seen] / np.outer(unit, unit)
            offsets = (X[rows][:, seen] - mean[seen]) / unit
            scores[rows, k] += multivariate_normal(cov=shape).logpdf(offsets)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)
'''
_COUNTED = '''\
def with_counts(posteriors, priors, smoothing, train, rows):
    """Multiply by P(level | class) for each category, unless the level is missing or unseen."""
    for name in categories:
        by_class = [group[name].value_counts() for _, group in train.groupby(y)]
        counts = pd.concat(by_class, axis=1, ignore_index=True).fillna(0) + smoothing
        counts.loc[:, counts.sum() == 0] = 1
        factors = (counts / counts.sum()).reindex(rows[name]).fillna(1).to_numpy(float)
        posteriors = posteriors * factors / np.maximum(factors.max(axis=1, keepdims=True), 1e-300)
    posteriors = np.where(posteriors.any(axis=1, keepdims=True), posteriors, priors)
    return posteriors / posteriors.sum(axis=1, keepdims=True)
'''


def needs_table(results: Results) -> bool:
    """Return whether the numbers rest on more than one fit to plain columns of numbers."""
    study, design = results.study, results.design
    dataset, inputs = study.dataset, design.features.inputs
    return bool(
        any(design.levels)
        or any(dataset.variables[j].formula for j in inputs)
        or dataset.class_formula
        or dataset.row_filter
        or dataset.points.any_held_out
        or study.split.test in ("folds", "loo")
        or (study.missing != "skip" and {*inputs} & {*dataset.points.gapped_columns})
    )


def table_script(
    results: Results, keys: Sequence[str]
) -> tuple[list[Call], dict[str, list[Any]], list[str]]:
    """Return what the script imports, the columns of its `data`, and its code."""
    script = _TableScript(results, keys)
    steps = [*script.preparation(), "", "", *script.prediction(), "", "", *script.report()]
    definitions = _needed([*PANDAS_HELPERS.split("\n\n\n"), _CODED, _MARGINAL, _COUNTED], steps)
    calls = [PANDAS, *filter(None, script.calls.values())]
    if _MARGINAL in definitions:
        calls.append(_NORMAL)
    return calls, script.data, [*(f"\n\n{text.strip()}" for text in definitions), "\n", *steps]


class _TableScript:
    def __init__(self, results: Results, keys: Sequence[str]) -> None:
        self.results, self.study, self.design = results, results.study, results.design
        self.dataset, self.split = self.study.dataset, self.study.split
        self.inputs = FormulaInputs(self.dataset, self.split.test_ids)
        variables = [self.dataset.variables[j] for j in self.design.features.inputs]
        self.features = [variable.name for variable in variables]
        self.categories = [variable.name for variable in variables if variable.levels]
        self.folded = self.split.test in ("folds", "loo") and not self.design.features.kind
        ours = self.folded or self.design.tests_gaps
        self.calls = {key: model_call(results, key, ours) for key in keys}

        conditions = *names_read(self.dataset.row_filter), *names_read(self.split.test_where)
        self.needed = self.dataset.sources([*self.features, self.dataset.class_column, *conditions])
        self.data = {
            name: _cells(self.inputs(name))
            for name in self.dataset.names_in_file_order
            if name in self.needed and name not in self.dataset.formulas
        }

    def preparation(self) -> list[str]:
        """Write the code that leads from `data` to `train` and `test`."""
        dataset, split = self.dataset, self.split
        lines, summarised = ["table = pd.DataFrame(data)"], "table"
        numbers = [name for name, cells in self.data.items() if not any(map(_is_text, cells))]
        if gapped := [name for name in numbers if None in self.data[name]]:
            lines.append(f"table = table.astype(dict.fromkeys({gapped!r}, float))")
        if split.test_ids:  # the rows of a test file join no mean or median
            first, stop = self.inputs.ids.searchsorted(split.test_ids).tolist()
            summarised = f"table.drop(range({first}, {stop}))"

        if self.needed & {*dataset.formulas}:
            lines.append('np.seterr(divide="ignore", invalid="ignore")  # ln(0) is just missing')

        def code(formula: str) -> str:
            return parse(formula).as_pandas("table", summarised)

        for name in filter(self.needed.__contains__, evaluation_order(dataset)):
            formula, values = dataset.formulas[name], self.inputs(name)
            retyped = values and not values.levels and self.inputs.evaluate(formula).levels
            lines.append(f"table[{name!r}] = {code(formula)}{'.astype(float)' if retyped else ''}")
        if split.test_where:
            lines.append(f"is_test = {code(split.test_where)} == 1")
        elif dataset.points.any_held_out:
            flags = dataset.points.rows().held_out.astype(int).tolist()
            lines.append(f"is_test = table[{self._added('test', flags)!r}] == 1")
        else:
            lines.append("is_test = pd.Series(False, table.index)")

        keys = typed_levels(
            np.arange(len(dataset.classes), dtype=float), [c.key for c in dataset.classes]
        )
        labels = {value: label for label, value in enumerate(_cells(keys))}
        lines += [
            f"classes = {[*dataset.class_names]!r}",
            f"y = table[{dataset.class_column!r}].map({labels!r}).rename(None)",
            f"features = {self.features!r}",
            f"numbers = {[name for name in self.features if name not in self.categories]!r}",
        ]
        if self.categories:
            lines.append(f"categories = {self.categories!r}")
        lines.append("used = y.notna()")
        if dataset.row_filter:
            lines.append(f"used &= {code(dataset.row_filter)} == 1")
        columns = [*map(dataset.variable_names.index, self.categories)]
        if (lacking := np.isnan(dataset.points.rows().values[:, columns]).any(axis=1)).any():
            flag = self._added("lacks a category", lacking.astype(int).tolist())
            lines.append(f"used &= table[{flag!r}] == 0  # their file did not have the column")
        return [*lines, "train, test = table[used & ~is_test], table[used & is_test]"]

    def prediction(self) -> list[str]:
        """Write `predict`, which learns nothing from the rows that it predicts."""
        lines = []
        if self.study.missing == "median":
            lines += [
                "medians = train[numbers].median()",
                "train, rows = train.fillna(medians), rows.fillna(medians)",
            ]
        lines += ["train = train.dropna(subset=numbers)", "labels = y[train.index].astype(int)"]
        if self.design.tests_gaps:
            lines.append(f"if name not in {self._marginalising!r}:  # only these marginalise here")
            lines.append("    rows = rows.dropna(subset=numbers)")
        else:
            lines.append("rows = rows.dropna(subset=numbers)")
        lines += [
            "if rows.empty:",
            "    return pd.DataFrame(columns=range(len(classes)), dtype=float)",
            *self._priors(),
            *model_lines(self.results, self.calls),
            *self._posteriors(),
            "posteriors = pd.DataFrame(posteriors, rows.index, np.unique(labels))",
            "return posteriors.reindex(columns=range(len(classes)), fill_value=0.0)",
        ]
        return [
            "def predict(name, train, rows):",
            '    """Fit a model to `train`, and return the posteriors of the rows."""',
            *(f"    {line}" for line in lines),
        ]

    def report(self) -> list[str]:
        rule, choice = self.results.rule, "posteriors.to_numpy().argmax(axis=1)"
        if len(rule.sides) == 2:
            positive, negative = rule.sides
            reached = f"posteriors[{positive}] >= {rule.threshold!r} - 1e-13"
            choice = f"np.where({reached}, {positive}, {negative})"
        lines = ["def report(name, test, posteriors):"]
        if rule.reject:
            sure = f"posteriors.max(axis=1) >= {rule.least_kept!r}"
            lines.append(f"    posteriors = posteriors[{sure}]")
        lines += [
            "    confusion = np.zeros((len(classes), len(classes)), int)",
            f"    decisions = {choice}",
            "    np.add.at(confusion, (y[posteriors.index].to_numpy(int), decisions), 1)",
            '    print(f"{name}, {test}: {confusion.trace()} of {confusion.sum()} correct")',
            '    print(pd.DataFrame(confusion, classes, classes).rename_axis("true"), "\\n")',
            "    confusions[name, test] = confusion",
            "",
            "",
            "confusions = {}",
        ]
        fitted = "train.dropna(subset=numbers)" if self.design.tests_gaps else "train"
        tests = {"training": f"predict(name, train, {fitted})"}
        if self.dataset.points.any_held_out:
            tests["test"] = "predict(name, train, test)"
        if self.folded:
            column = self._added("fold", self._folds())
            lines.append(f"folds = [rows for _, rows in train.groupby({column!r})]")
            tests["cross-validation"] = (
                "pd.concat(predict(name, train.drop(rows.index), rows) for rows in folds)"
            )
        elif self.split.test in ("folds", "loo"):
            lines.append("# Cross-validation is left out: the window finds new axes in each fold.")
        lines.append(f"for name in {[key for key, call in self.calls.items() if call]!r}:")
        for test, posteriors in tests.items():
            lines.append(f"    posteriors = {posteriors}")
            lines.append(f"    report(name, {test!r}, posteriors)")
        return lines

    @property
    def _marginalising(self) -> list[str]:
        """The models whose classes in the script give their means and covariances."""
        fits = {key: self.results.fit(key) for key in self.calls if MODELS[key].estimator}
        return [key for key, fit in fits.items() if fit and fit.marginalises]

    def _priors(self) -> list[str]:
        training, priors = self.results.training, self.study.priors
        assert training is not None
        if priors is None:
            return ["priors = np.unique(labels, return_counts=True)[1] / len(labels)"]
        shares = effective_priors(training.statistics.counts, priors).tolist()
        return [f"priors = np.array({shares})[np.unique(labels)]", "priors /= priors.sum()"]

    def _posteriors(self) -> list[str]:
        def fitted(matrix: str) -> list[str]:
            marginal = "marginal(model, X) if np.isnan(X).any() else "
            return [
                f"model = models[name].fit({matrix.format('train')}, labels)",
                f"X = {matrix.format('rows')}",
                f"posteriors = {marginal if self.design.tests_gaps else ''}model.predict_proba(X)",
            ]

        numbers, features = "{}[numbers].to_numpy(float)", self.design.features
        if isinstance(features, Axes) and (projection := features.projection):
            return [
                f"centre = np.array({projection.centre!r})",
                f"axes = np.array({projection.directions!r}).T",
                *fitted(f"({numbers} - centre) @ axes"),
            ]
        if not self.categories:
            return fitted(numbers)
        counting = [key for key in self.calls if (fit := self.results.fit(key)) and fit.tables]
        if not counting:
            return fitted("coded({}, train)")
        has_numbers = len(self.categories) < len(self.features)
        counts = [
            *(fitted(numbers) if has_numbers else ["posteriors = np.tile(priors, (len(rows), 1))"]),
            f"smoothing = {self.study.options.smoothing!r}",
            "posteriors = with_counts(posteriors, priors, smoothing, train, rows)",
        ]
        return [
            f"if name in {counting!r}:",
            *(f"    {line}" for line in counts),
            "else:",
            *(f"    {line}" for line in fitted("coded({}, train)")),
        ]

    def _folds(self) -> list[int | None]:
        """Return the fold of each row that cross-validation uses."""
        rows = self.design.resampled_rows(self.design.tests_gaps)
        folds: Integers = np.arange(len(rows))
        if self.split.test == "folds" and (count := max(self.split.folds, 2)) < len(rows):
            folds = stratified_folds(rows.labels, count, self.split.seed)
        by_id = dict(zip(rows.ids.tolist(), folds.tolist(), strict=True))
        return [*map(by_id.get, self.inputs.ids.tolist())]

    def _added(self, name: str, cells: list[Any]) -> str:
        """Add a column to the data under a name that is free, and return the name."""
        while name in self.needed:
            name += "_"
        self.data[name] = cells
        return name


def _cells(values: Values | None) -> list[Any]:
    """Return a column as numbers or texts, with None where a value is missing."""
    assert values is not None
    levels = [level or None for level in values.levels]

    def cell(value: float) -> float | str | None:
        if math.isnan(value):
            return None
        if levels:
            return levels[int(value)]
        return int(value) if abs(value) < 1e15 and not value % 1 else value

    return [*map(cell, values.numbers.tolist())]


def _is_text(cell: object) -> bool:
    return isinstance(cell, str)


def _needed(definitions: Sequence[str], lines: Sequence[str]) -> list[str]:
    """Return the functions that the lines call, directly or through each other."""
    by_name = {text.split()[1].partition("(")[0]: text for text in definitions}
    needed, waiting = set[str](), [*lines]
    while waiting:
        called = {*re.findall(r"(?<![\w.])(\w+)\(", waiting.pop())} & {*by_name} - needed
        needed |= called
        waiting += map(by_name.__getitem__, called)
    return [text for name, text in by_name.items() if name in needed]
