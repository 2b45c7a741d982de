"""A short Python script that reproduces a scene's fit, with scikit-learn where that is exact."""

import json
import textwrap
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.base.writing import atomic_write
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.decision import DecisionRule
from pgm_explorer.models.fit import Fit, effective_priors
from pgm_explorer.models.model import Call
from pgm_explorer.models.options import OPTIONS
from pgm_explorer.models.words.bags import words_of
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.pipeline.results import Results
from pgm_explorer.scene.pipeline.truth import true_model
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.words.model import smoothing_of, word_model, word_rule

# More rows than this would not make a short script, so they go into a file beside it.
_MOST_INLINE = 2000
# Within these bounds scikit-learn's fixed tolerances and uncentred sums cost it no visible digit.
_MOST_OFFSET, _LEAST_EIGENVALUE, _SCALES = 1e3, 1e-4, (1e-6, 1e6)
_REPAIRED = "The window repairs this fit a little differently, since its axes share a unit."


def needs_data_file(scene: Scene) -> bool:
    if scene.view.workspace == "words":
        return sum(len(info.documents) for info in scene.classes) > _MOST_INLINE
    return scene.points.count > _MOST_INLINE


def python_script(
    scene: Scene, data_file: Path | None = None, progress: Progress = unwatched
) -> str:
    """Return the script. Given `data_file`, write the rows there as JSON for it to read."""
    analysis = Analysis(scene, progress=progress)
    calls, data, body = (_words if scene.view.workspace == "words" else _points)(analysis)
    imports: dict[str, set[str]] = {}
    for call in chain(calls, *(call.needs for call in calls)):
        if call.module:
            imports.setdefault(call.module, set()).add(call.name)
    lines = ["import json", ""] if data_file else []
    lines.append("import numpy as np")
    lines += [
        f"from {module} import {', '.join(sorted(imports[module]))}" for module in sorted(imports)
    ]
    lines.append("")
    lines += [f"\n{call.definition}\n" for call in calls if call.definition]
    if not data:
        return "\n".join([*lines, *body, ""])
    if data_file:
        content = json.dumps(data).encode()
        progress(1)
        with atomic_write(data_file) as stream:
            stream.write(content)
        lines += [
            f"with open({str(data_file.absolute())!r}) as file:",
            "    data = json.load(file)",
        ]
    else:
        lines += ["data = {", *(line for name in data for line in _entry(name, data[name])), "}"]
    lines += [
        "classes = list(data)",
        "y = np.repeat(np.arange(len(classes)), [len(rows) for rows in data.values()])",
    ]
    return "\n".join([*lines, *body, ""])


def _entry(name: str, rows: list[Any]) -> list[str]:
    if isinstance(rows[0], str):
        items = [f"        {row!r}," for row in rows]
    else:
        # With no space inside a row, the lines break only between rows, however long those are.
        text = " ".join(f"{tuple(row)!r},".replace(" ", "") for row in rows)
        lines = textwrap.wrap(text, 88, break_long_words=False, break_on_hyphens=False)
        items = [f"        {line}" for line in lines]
    return [f"    {name!r}: [", *items, "    ],"]


def _points(analysis: Analysis) -> tuple[list[Call], dict[str, list[Any]], list[str]]:
    scene, results = analysis.scene, analysis.assessed
    design, training, present = results.design, results.training, results.present
    if not (training and present):
        raise InputError("There are no points to fit, so there is no script to copy.")
    if design.given:
        return _given(analysis)
    if any(design.levels):
        raise InputError("A script can be copied only while every feature is a column of numbers.")
    values, labels = training.rows()
    data = {
        design.class_names[k]: values[labels == k, : len(design.feature_names)].tolist()
        for k in present
    }
    calls = {key: _call(results, key) for key in scene.panes}
    body = [f"X = np.concatenate(list(data.values()))  # columns: {design.feature_names!r}", ""]
    if scene.priors is not None:
        priors = effective_priors(training.statistics.counts, scene.priors)
        body.append(f"priors = {priors[present].tolist()}")
    body.append("models = {")
    for key, call in calls.items():
        if call is None:
            body.append(
                f"    # {MODELS[key].name} has no class in Python for this fit, so it is left out."
            )
            continue
        if call.remark:
            body.append(f"    # {call.remark}")
        if design.same_units and (fit := results.fit(key)) and fit.notes:
            body.append(f"    # {_REPAIRED}")
        body.append(f"    {key!r}: {_line(call)},")
    body += ["}", "for name, model in models.items():"]
    body += [f"    {line}" for line in _scoring(results.rule, present, "{name}: ")]
    return list(filter(None, calls.values())), data, body


def _scoring(rule: DecisionRule, present: list[int], prefix: str = "") -> list[str]:
    """Return the lines that fit `model` and print its accuracy under the decision rule."""
    printed = f'print(f"{prefix}training accuracy {{%s:.1%%}}")'
    if not (rule.bias.any() or rule.reject):
        return [printed % "model.fit(X, y).score(X, y)"]
    choice = "posteriors.argmax(axis=1)"
    if rule.bias.any():
        positive, negative = map(present.index, rule.sides)
        choice = (
            f"np.where(posteriors[:, {positive}] >= {rule.threshold!r}, {positive}, {negative})"
        )
    lines = ["posteriors = model.fit(X, y).predict_proba(X)", f"right = {choice} == y"]
    if rule.reject:
        lines.append(f"right = right[posteriors.max(axis=1) >= {rule.reject!r}]")
    return [*lines, printed % "right.mean()"]


def _given(analysis: Analysis) -> tuple[list[Call], dict[str, list[Any]], list[str]]:
    scene, present, d = analysis.scene, analysis.present, len(analysis.scene.plane.feature_names)
    truth = true_model(scene.study)
    assert truth is not None
    keys = [
        key
        for key in scene.panes
        if analysis.fit(key)
        and "pooling" not in MODELS[key].options
        and not scene.study.spec(key).options.standardise
    ]
    priors = effective_priors(analysis.training.statistics.counts, scene.priors)[present]
    body = [
        f"means = np.array({truth.means[present, :d].tolist()})",
        f"covariances = np.array({truth.covariances[present, :d, :d].tolist()})",
        f"priors = {priors.tolist()}",
        f"classes = {[scene.class_names[k] for k in present]!r}",
        "given = means, covariances, priors, classes",
        "models = {",
        *(f"    {key!r}: {MODELS[key].estimator}.from_parameters(*given)," for key in keys),
        "}",
        "for name, model in models.items():",
        '    print(f"{name}: posteriors at the means", model.predict_proba(means).round(3))',
    ]
    return [Call("pgm_explorer", MODELS[key].estimator) for key in keys], {}, body


def _suits_scikit_learn(results: Results, fit: Fit) -> bool:
    """Return whether scikit-learn takes these points and gives the same fit."""
    training, present = results.training, results.present
    assert training is not None
    counts, means = training.statistics.counts[present], training.statistics.means[present]
    if len(present) < 2 or counts.min() <= means.shape[1] or not fit.possible[present].all():
        return False
    if len(training.feature_names) == 1:
        return False
    scales = training.scales
    if fit.gaussians:
        covariances = fit.gaussians.covariances[present]
        scales = np.sqrt(np.diagonal(covariances, axis1=1, axis2=2))
        correlations = covariances / scales[:, :, None] / scales[:, None, :]
        if np.linalg.eigvalsh(correlations).min() <= _LEAST_EIGENVALUE:
            return False
    elif not (scales.min() > 1e-2 and scales.max() < 1e4):  # its solver does not standardise
        return False
    return bool(
        _SCALES[0] < scales.min()
        and scales.max() < _SCALES[1]
        and (np.abs(means) < _MOST_OFFSET * scales).all()
    )


def _words(analysis: Analysis) -> tuple[list[Call], dict[str, list[Any]], list[str]]:
    scene, model = analysis.scene, word_model(analysis)
    if isinstance(model, str):
        raise InputError(model)
    data: dict[str, list[Any]] = {
        scene.classes[k].name: list(scene.classes[k].documents) for k in model.present
    }
    smoothing, priors = smoothing_of(scene), model.fit.priors[model.present]
    given = [] if scene.priors is None else [f"class_prior={priors.tolist()}"]
    kind = "BernoulliNB" if model.bernoulli else "MultinomialNB"
    # With no smoothing, scikit-learn gives NaN for a document that no class can have made.
    call = Call("sklearn.naive_bayes", kind, (f"alpha={smoothing!r}", *given))
    if not smoothing and (model.bernoulli or given):
        what = "the Bernoulli model" if model.bernoulli else "priors that you have set"
        raise InputError(f"A script with {what} needs λ above 0. Raise λ, and copy it again.")
    if not smoothing:
        call = Call("pgm_explorer", "MultinomialNB", ("smoothing=0",))
    stop_words = sorted({*words_of(scene.words.stop_words)})
    counter = Call(
        "sklearn.feature_extraction.text",
        "CountVectorizer",
        (f"stop_words={stop_words!r}",) if stop_words else (),
    )
    body = [
        f"words = {_line(counter)}",
        "X = words.fit_transform([text for texts in data.values() for text in texts])",
        "",
        f"model = {_line(call)}",
        *_scoring(word_rule(scene), [*map(int, model.present)]),
    ]
    if scene.words.message:
        body += [
            f"message = {scene.words.message!r}",
            "posterior = model.predict_proba(words.transform([message]))[0]",
            "print(dict(zip(classes, posterior.tolist())))",
        ]
    return [counter, call], data, body


def _call(results: Results, key: str) -> Call | None:
    """Return the model's call, in a pipeline that scales the features if it standardises them."""
    call = _bare_call(results, key)
    if not (call and results.study.spec(key).options.standardise):
        return call
    scaler = Call("sklearn.preprocessing", "StandardScaler")
    steps = _line(scaler), _line(call)
    return Call("sklearn.pipeline", "make_pipeline", steps, (scaler, call), remark=call.remark)


def _bare_call(results: Results, key: str) -> Call | None:
    """Return scikit-learn's class if it gives the same fit, or else ours, or else None."""
    options, model, fit = results.study.options, MODELS[key], results.fit(key)
    assert fit is not None
    if not model.estimator:
        return model.script_call(fit, options)
    # A number is always written out, and a switch only when it is on.
    values = {
        name: float(getattr(options, name)) if option.limits else getattr(options, name) or None
        for name, option in OPTIONS.items()
    } | {"priors": options.priors and "priors", "standardise": None}
    arguments = tuple(
        f"{name}={values[name]}" for name in model.options if values[name] is not None
    )
    equivalent = model.scikit_learn
    if (
        equivalent
        and {*arguments} <= {*equivalent.arguments}
        and not fit.notes
        and _suits_scikit_learn(results, fit)
    ):
        used = (part for part in equivalent.arguments if options.priors or part != "priors=priors")
        return equivalent._replace(arguments=tuple(used))
    return Call("pgm_explorer", model.estimator, arguments)


def _line(call: Call) -> str:
    return f"{call.name}({', '.join(call.arguments)})"
