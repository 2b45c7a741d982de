"""A short Python script that reproduces a scene's fit, with scikit-learn where that is exact."""

import json
from itertools import chain
from pathlib import Path
from typing import Any

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.base.writing import atomic_write
from pgm_explorer.export.formats.script_models import call_text, model_call, model_lines
from pgm_explorer.export.formats.script_table import PANDAS, needs_table, table_script
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.decision import DecisionRule
from pgm_explorer.models.model import Call
from pgm_explorer.models.training import effective_priors
from pgm_explorer.models.words.bags import words_of
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.pipeline.truth import true_model
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.words.model import smoothing_of, word_model, word_rule

# More rows than this would not make a short script, so they go into a file beside it.
_MOST_INLINE = 2000
_LINE_LENGTH = 87
_LABELS = (
    "classes = list(data)",
    "y = np.repeat(np.arange(len(classes)), [len(rows) for rows in data.values()])",
)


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
    if PANDAS in calls:
        lines.append("import pandas as pd")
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
    return "\n".join([*lines, *body, ""])


def _entry(name: str, values: list[Any]) -> list[str]:
    """Write a list of documents, points or cells. No line breaks inside one of them."""
    lines = [""]
    for value in values:
        item = repr(tuple(value)).replace(" ", "") if isinstance(value, list) else repr(value)
        if lines[-1] and len(lines[-1]) + len(item) > _LINE_LENGTH:
            lines.append("")
        lines[-1] += f" {item},"
    return [f"    {name!r}: [", *(" " * 7 + line for line in lines), "    ],"]


def _points(analysis: Analysis) -> tuple[list[Call], dict[str, list[Any]], list[str]]:
    scene, results = analysis.scene, analysis.assessed
    design, training, present = results.design, results.training, results.present
    if not (training and present):
        raise InputError("There are no points to fit, so there is no script to copy.")
    if design.given:
        return _given(analysis)
    if needs_table(results):
        return table_script(results, scene.panes)
    values, labels = training.rows()
    data = {
        design.class_names[k]: values[labels == k, : len(design.feature_names)].tolist()
        for k in present
    }
    calls = {key: model_call(results, key) for key in scene.panes}
    body = [
        *_LABELS,
        f"X = np.concatenate(list(data.values()))  # columns: {design.feature_names!r}",
        "",
    ]
    if scene.priors is not None:
        priors = effective_priors(training.statistics.counts, scene.priors)
        body.append(f"priors = {priors[present].tolist()}")
    body += [*model_lines(results, calls), "for name, model in models.items():"]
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
        *_LABELS,
        f"words = {call_text(counter)}",
        "X = words.fit_transform([text for texts in data.values() for text in texts])",
        "",
        f"model = {call_text(call)}",
        *_scoring(word_rule(scene), [*map(int, model.present)]),
    ]
    if scene.words.message:
        body += [
            f"message = {scene.words.message!r}",
            "posterior = model.predict_proba(words.transform([message]))[0]",
            "print(dict(zip(classes, posterior.tolist())))",
        ]
    return [counter, call], data, body
