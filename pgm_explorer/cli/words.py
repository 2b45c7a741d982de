"""The `words` command."""

import json
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from pgm_explorer.base.arrays import Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted, listed, number
from pgm_explorer.cli.console import shown_progress
from pgm_explorer.cli.fit_text import aligned, error_lines
from pgm_explorer.cli.sources import (
    first_scene,
    print_notes,
    read_options,
    saved_lecture,
)
from pgm_explorer.models.decision import DecisionRule
from pgm_explorer.models.evaluation.metrics import confusion_matrix, error_count
from pgm_explorer.models.words.bags import splitting_notes
from pgm_explorer.models.words.multinomial import Counts, checked_smoothing
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.words import scene_of_documents, set_words
from pgm_explorer.scene.scenefile import is_scene_file, read_scene
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.words.errors import validated
from pgm_explorer.scene.words.explanation import Explanation
from pgm_explorer.scene.words.model import WordModel, corpus_notes, pair_of, word_model, word_rule
from pgm_explorer.tables.columns.labels import class_key
from pgm_explorer.tables.documents.reading import Documents, read_documents


def run(arguments: Namespace) -> None:
    smoothing = None if arguments.smoothing is None else checked_smoothing(arguments.smoothing)
    scene, source = _training(arguments)
    if smoothing is not None:
        scene = set_words(scene, smoothing=smoothing)
    if arguments.bernoulli:
        scene = set_words(scene, bernoulli=True)
    if isinstance(model := word_model(Analysis(scene)), str):
        raise InputError(model)
    corpus, names, size = model.corpus, scene.class_names, model.fit.vocabulary_size
    notes = [*source.notes, *corpus_notes(model, scene), *splitting_notes(model.corpus.bags.texts)]
    rule = replace(word_rule(scene), threshold=0.5)
    if word_rule(scene) != rule:
        notes.append(
            f"The errors are at a threshold of 0.5, not the scene's {scene.words.threshold:g}."
        )
    report: dict[str, Any] = {
        "rows": {"used": len(corpus.labels), "skipped": source.skipped},
        "classes": names,
        "counts": corpus.sizes.tolist(),
        "notes": notes,
        "vocabulary": size,
        "smoothing": model.fit.smoothing,
        "priors": model.fit.priors.tolist(),
        "parameters": model.fit.parameters(len(names)),
        **_errors(model, rule, corpus.bags.counts, corpus.labels, notes, "training"),
    }
    if arguments.folds:
        count = len(corpus.labels)
        folds = count if arguments.folds == "loo" else min(arguments.folds, count)
        confusion = validated(model, scene, folds).assessment.confusion_at(rule)
        report["cv"] = {"errors": error_count(confusion), "confusion": confusion.tolist()}
    if arguments.test:
        test = _read(arguments.test, arguments, source.chosen)
        notes += [f"Test file: {note}" for note in test.notes]
        counts = corpus.bags.counts_of(list(chain(*test.texts.values())))
        report["test"] = _errors(model, rule, counts, _test_labels(test, names), notes, "test")
    if arguments.classify is not None:
        explanation = Explanation.of(model, arguments.classify)
        report["posterior"] = dict(zip(names, explanation.posterior.tolist(), strict=True))
        if explanation.ignored:
            notes.append(f"Ignored, as not in the vocabulary: {listed(explanation.ignored)}.")
        notes += filter(None, [explanation.caveat(names)])
    print_notes(notes)
    print(json.dumps(report, allow_nan=False) if arguments.json else _report_text(report, model))


def _training(arguments: Namespace) -> tuple[Scene, Documents]:
    """A scene keeps its own priors and smoothing. Its classes with no documents are left out."""
    if (lecture := saved_lecture(arguments)) is None:
        source = _read(arguments.source, arguments)
        return scene_of_documents(source.texts), source
    if (arguments.text or arguments.label) and not arguments.test:
        raise InputError("A scene of documents has no columns for --text or --label to choose.")
    scene = first_scene(lecture)
    filled = tuple(info for info in scene.classes if info.documents)
    if not filled:
        raise InputError(f"{arguments.example or arguments.source.name} holds no documents.")
    pair = tuple(filled.index(scene.classes[k]) for k in pair_of(scene)) if filled[1:] else (0, 1)
    return set_words(replace(scene, classes=filled), pair=pair), Documents({})


def _read(path: Path, arguments: Namespace, like: Sequence[str] = ()) -> Documents:
    if is_scene_file(path):
        classes = read_scene(path).classes
        return Documents({info.name: list(info.documents) for info in classes if info.documents})
    options = read_options(arguments, path)
    columns = arguments.text, arguments.label
    # When a table is tested on a folder, or a folder on a table, the columns are the table's.
    if arguments.test and path.is_dir():
        columns, options = (None, None), replace(options, sheet=None)
    with shown_progress(f"Reading {path.name}") as progress:
        return read_documents(path, *columns, options, progress, like)


def _test_labels(test: Documents, names: Sequence[str]) -> Integers:
    """Numbered as in training, however the test file spells them."""
    known = {class_key(name): k for k, name in enumerate(names)}
    labels = [names.index(n) if n in names else known.get(class_key(n)) for n in test.texts]
    if not labels:
        raise InputError("The test file holds no documents.")
    if unseen := [name for name, k in zip(test.texts, labels, strict=True) if k is None]:
        raise InputError(f"The test file has a class that training lacks: {listed(unseen)}.")
    return np.repeat(np.array(labels), [len(own) for own in test.texts.values()])


def _errors(
    model: WordModel,
    rule: DecisionRule,
    counts: Counts,
    labels: Integers,
    notes: list[str],
    role: str,
) -> dict[str, Any]:
    fit = model.fit
    likelihoods = fit.log_likelihoods(counts)
    if impossible := int(fit.impossible(likelihoods).sum()):
        documents = counted(impossible, f"{role} document")
        notes.append(f"The prior stands in for {documents} impossible under every class.")
    predicted = (fit.log_posterior(likelihoods) + rule.nudged).argmax(axis=1)
    confusion = confusion_matrix(labels, predicted, len(fit.priors))
    return {"errors": error_count(confusion), "confusion": confusion.tolist()}


def _report_text(report: dict[str, Any], model: WordModel) -> str:
    classes, rows = report["classes"], report["rows"]
    kind = "Bernoulli" if model.bernoulli else "Multinomial"
    table = [["class", "documents", "prior"]] + [
        [name, f"{count:,}", number(prior, 4)]
        for name, count, prior in zip(classes, report["counts"], report["priors"], strict=True)
    ]
    lines = [
        f"{counted(rows['used'], 'document')} used, {rows['skipped']:,} skipped",
        f"vocabulary: {counted(report['vocabulary'], 'word')}",
        "",
        f"{kind} naive Bayes: smoothing {report['smoothing']:g}, "
        + counted(report["parameters"], "parameter"),
        *aligned(table),
        *error_lines("training", report, classes),
    ]
    if "cv" in report:
        lines += error_lines("cross-validation", report["cv"], classes)
    if "test" in report:
        lines += error_lines("test", report["test"], classes)
    if "posterior" in report:
        ranked = sorted(report["posterior"].items(), key=lambda item: -item[1])
        lines += ["", "posterior:", *aligned([[name, number(p, 4)] for name, p in ranked])]
    return "\n".join(lines)
