"""The `words` command."""

import json
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted, listed, number
from pgm_explorer.cli.console import shown_progress
from pgm_explorer.cli.fit_report import Report
from pgm_explorer.cli.fit_text import aligned, all_error_lines, predicted_line, rule_lines
from pgm_explorer.cli.flags import with_word_flags
from pgm_explorer.cli.sources import (
    first_scene,
    print_notes,
    read_options,
    saved_lecture,
)
from pgm_explorer.models.evaluation.decision import DecisionRule
from pgm_explorer.models.evaluation.metrics import error_count
from pgm_explorer.models.words.bags import splitting_notes
from pgm_explorer.models.words.multinomial import Counts, checked_smoothing
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.words import scene_of_documents, set_words
from pgm_explorer.scene.scenefile import is_scene_file, read_scene
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.words.errors import (
    ScoredDocuments,
    tested_on_test_set,
    tested_on_training,
    unlabelled_posteriors,
    validated,
)
from pgm_explorer.scene.words.explanation import Explanation
from pgm_explorer.scene.words.model import WordModel, corpus_notes, pair_of, word_model, word_rule
from pgm_explorer.tables.documents.reading import Documents, read_documents


def run(arguments: Namespace) -> None:
    smoothing = None if arguments.smoothing is None else checked_smoothing(arguments.smoothing)
    scene, source = _training(arguments)
    if smoothing is not None:
        scene = set_words(scene, smoothing=smoothing)
    if arguments.bernoulli:
        scene = set_words(scene, bernoulli=True)
    flagged = with_word_flags(scene, arguments, partial(_read_test, arguments, source.chosen))
    scene = flagged.scene
    if isinstance(model := word_model(Analysis(scene)), str):
        raise InputError(model)

    corpus, names, rule = model.corpus, scene.class_names, word_rule(scene)
    notes = [*source.notes, *corpus_notes(model, scene), *splitting_notes(corpus.bags.texts)]
    notes += [*flagged.notes, *_impossible_notes(model, corpus.bags.counts, "training")]
    report: Report = {
        "rows": {"used": len(corpus.labels), "skipped": source.skipped},
        "classes": names,
        "counts": corpus.sizes.tolist(),
        "notes": notes,
        "vocabulary": model.fit.vocabulary_size,
        "smoothing": model.fit.smoothing,
        "priors": model.fit.priors.tolist(),
        "parameters": model.fit.parameters(len(names)),
        **_errors(tested_on_training(model), rule),
    }
    if arguments.folds:
        count = len(corpus.labels)
        folds = count if arguments.folds == "loo" else min(arguments.folds, count)
        report["cv"] = _errors(validated(model, scene, folds), rule)
    if test := tested_on_test_set(model, scene):
        report["test"] = _errors(test, rule)
        notes += _impossible_notes(model, corpus.bags.counts_of(test.texts), "test")
    if scene.words.unlabelled:
        decisions = (unlabelled_posteriors(model, scene) + rule.nudged).argmax(axis=1)
        report["predicted"] = [names[k] for k in decisions]
        documents = counted(len(decisions), "test document")
        notes.append(f"Predicted but did not score {documents} with no class.")
    if arguments.classify is not None:
        explanation = Explanation.of(model, arguments.classify)
        report["posterior"] = dict(zip(names, explanation.posterior.tolist(), strict=True))
        if explanation.ignored:
            notes.append(
                f"Ignored words that are not in the vocabulary: {listed(explanation.ignored)}."
            )
        notes += filter(None, [explanation.caveat(names)])

    print_notes(notes)
    print(json.dumps(report, allow_nan=False) if arguments.json else _text(report, model, rule))


def _training(arguments: Namespace) -> tuple[Scene, Documents]:
    """Load the training documents. A scene keeps its settings, but loses its empty classes."""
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
    return set_words(scene.with_data(classes=filled), pair=pair), Documents({})


def _read(
    path: Path, arguments: Namespace, like: Sequence[str] = (), classes_optional: bool = False
) -> Documents:
    options = read_options(arguments, path)
    columns = arguments.text, arguments.label
    # When a table is tested on a folder, or a folder on a table, the columns are the table's.
    if arguments.test and path.is_dir():
        columns, options = (None, None), replace(options, sheet=None)
    with shown_progress(f"Reading {path.name}") as progress:
        return read_documents(
            path, *columns, options, progress, like, classes_optional=classes_optional
        )


def _read_test(arguments: Namespace, like: Sequence[str], path: Path) -> Documents:
    if is_scene_file(path):
        classes = read_scene(path).classes
        return Documents({info.name: list(info.documents) for info in classes if info.documents})
    return _read(path, arguments, like, classes_optional=True)


def _errors(tested: ScoredDocuments, rule: DecisionRule) -> Report:
    confusion = tested.assessment.confusion_at(rule)
    return {"errors": error_count(confusion), "confusion": confusion.tolist()}


def _impossible_notes(model: WordModel, counts: Counts, role: str) -> list[str]:
    if impossible := int(model.fit.impossible(model.fit.log_likelihoods(counts)).sum()):
        documents = counted(impossible, f"{role} document")
        return [f"Used the prior for {documents} with probability 0 under every class."]
    return []


def _text(report: Report, model: WordModel, rule: DecisionRule) -> str:
    classes, rows = report["classes"], report["rows"]
    kind = "Bernoulli" if model.bernoulli else "Multinomial"
    table = [["class", "documents", "prior"]] + [
        [name, f"{count:,}", number(prior, 4)]
        for name, count, prior in zip(classes, report["counts"], report["priors"], strict=True)
    ]
    lines = [
        f"{counted(rows['used'], 'document')} used, {rows['skipped']:,} skipped",
        f"vocabulary: {counted(report['vocabulary'], 'word')}",
        *rule_lines(rule, classes),
        "",
        f"{kind} naive Bayes: smoothing {report['smoothing']:g}, "
        + counted(report["parameters"], "parameter"),
        *aligned(table),
        *all_error_lines(report, classes),
    ]
    if "predicted" in report:
        lines.append(predicted_line(np.array([*map(classes.index, report["predicted"])]), classes))
    if "posterior" in report:
        ranked = sorted(report["posterior"].items(), key=lambda item: -item[1])
        lines += ["", "posterior:", *aligned([[name, number(p, 4)] for name, p in ranked])]
    return "\n".join(lines)
