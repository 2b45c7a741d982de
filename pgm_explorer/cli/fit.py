"""The `fit` command. It reports the same analysis that the window shows."""

import json
from argparse import Namespace

import numpy as np

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted, listed
from pgm_explorer.base.writing import require_not_source
from pgm_explorer.cli.console import shown_progress
from pgm_explorer.cli.fit_report import fit_report, strict_json
from pgm_explorer.cli.fit_text import report_text
from pgm_explorer.cli.flags import with_study_flags
from pgm_explorer.cli.sources import (
    first_scene,
    is_table,
    print_notes,
    saved_lecture,
    table_request,
    with_columns,
)
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.io.matching import gaps_alone_skip
from pgm_explorer.scene.io.opening import Opened, open_for_fit
from pgm_explorer.scene.io.points_csv import require_only_predictions, write_predictions
from pgm_explorer.scene.pipeline.cache import Memo
from pgm_explorer.scene.pipeline.results import Results
from pgm_explorer.scene.readouts.statements import rows_statement
from pgm_explorer.scene.state import Scene


def run(arguments: Namespace) -> None:
    if arguments.predictions:
        for source in (arguments.source, arguments.test):
            require_not_source([arguments.predictions], source)
        require_only_predictions(arguments.predictions)
    opened = _opened(arguments)
    flagged = with_study_flags(opened.scene, arguments)
    scene = flagged.scene
    if arguments.folds:
        test = "loo" if arguments.folds == "loo" else "folds"
        scene = scene.with_split(test=test, folds=0 if test == "loo" else arguments.folds)
    keys = list(dict.fromkeys(arguments.models or scene.models))

    memo: Memo = {}
    _require_rows(scene, Analysis(scene, memo).assessed)
    if scene.split.test in ("folds", "loo"):
        with shown_progress("Cross-validating") as progress:
            Analysis(scene, memo, progress=progress).assessed.assess(scene.split.test)
    with shown_progress("Fitting") as progress:
        analysis = Analysis(scene, memo, progress=progress)
        results = analysis.assessed
        notes = [*opened.notes, *flagged.notes]
        if not (is_table(arguments) and table_request(arguments).counts_gaps):
            notes += _skipped_notes(results, held_out=False)
        if not (arguments.test and gaps_alone_skip(scene)):  # its own notes give the lines
            notes += _skipped_notes(results, held_out=True)
        notes += [*results.fold_notes, *filter(None, [rows_statement(scene.study)])]
        report = fit_report(results, keys, notes, arguments.at, arguments.exact)
        if arguments.predictions:
            write_predictions(analysis, keys, arguments.predictions, flagged.test_columns)

    print_notes(report["notes"])
    for key, model in report["models"].items():
        print_notes(f"{MODELS[key].name}: {note}" for note in model["notes"])
    if arguments.json:
        print(json.dumps(report, allow_nan=False, default=strict_json))
    else:
        print(report_text(report, results))


def _opened(arguments: Namespace) -> Opened:
    if lecture := saved_lecture(arguments):
        scene = first_scene(lecture)
        if scene.view.workspace == "words":
            if not scene.points.count:
                raise InputError("This scene holds documents, not points. Use pgm-explorer words.")
            scene = scene.with_view(workspace="points")
        return with_columns(scene, arguments)
    with shown_progress(f"Reading {arguments.source.name}") as progress:
        return open_for_fit(table_request(arguments), bool(arguments.predictions), progress)


def _require_rows(scene: Scene, results: Results) -> None:
    if reason := results.design.why_unfit:
        raise InputError(f"{reason} Choose other columns with --features.")
    if not (results.present or scene.points.count):
        raise InputError("This scene has no points to fit.")
    if not results.present:
        raise InputError("No training row has a class and a number in each chosen column.")


def _skipped_notes(results: Results, held_out: bool) -> list[str]:
    """Say how many training or test rows are skipped. A table's notes give line numbers too."""
    design, column_names = results.design, results.study.dataset.variable_names
    incomplete, unlabelled = design.left_out(held_out)
    notes, noun = [], "test row" if held_out else "row"
    if incomplete:
        chunks = (rows[rows.kept & (rows.held_out == held_out)] for rows in design.points.chunks())
        has_gaps = np.any([np.isnan(rows.values).any(axis=0) for rows in chunks], axis=0)
        with_gaps = [column_names[j] for j in design.features.inputs if has_gaps[j]]
        names = listed(with_gaps or design.feature_names, 3)
        notes.append(f"Skipped {counted(incomplete, noun)} with a number missing in {names}.")
    if unlabelled:
        notes.append(f"Skipped {counted(unlabelled, noun)} with no class.")
    return notes
