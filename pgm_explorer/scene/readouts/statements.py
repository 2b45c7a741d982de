"""Sentences that tell a reader which rows and values a study's numbers rest on."""

from collections.abc import Iterable, Sequence

import numpy as np

from pgm_explorer.base.formatting import counted, isolated, listed, shortened
from pgm_explorer.scene.data.dataset import Dataset
from pgm_explorer.scene.pipeline.study import Study

ZEROS_ADVICE = "lie far below the other values, and may mean that the value is missing."
_FEWEST_ZEROS, _FEWEST_VALUES = 3, 12
_SAMPLE_ROWS = 20_000


def rows_statement(study: Study) -> str:
    """State the filter and the treatment of missing numbers, unless they are the defaults."""
    dataset, points, sentences = study.dataset, study.dataset.points, []
    if dataset.row_filter:
        formula = isolated(shortened(dataset.row_filter, 90))
        sentences.append(
            f"Filter: {formula} ({points.kept_count:,} of {counted(points.count, 'row')})."
        )
    if study.missing == "median":
        sentences.append("Missing numbers are replaced by training medians.")
    elif study.missing == "marginal" and study.features.kind in ("pca", "fisher"):
        sentences.append("These axes need every number, so rows that lack one are skipped.")
    elif study.missing == "marginal":
        sentences.append("Missing numbers are marginalised.")
    return " ".join(sentences)


def zero_heaps(dataset: Dataset, columns: Iterable[int]) -> list[str]:
    """Name the columns whose zeros lie so far below the other values that they look missing."""
    blocks, names = dataset.points.blocks, []
    for j in columns:
        variable = dataset.variables[j]
        if variable.levels or variable.formula or dataset.is_canvas or not blocks:
            continue
        values = np.concatenate(
            [block.values[:, j] for block in blocks[: _SAMPLE_ROWS // len(blocks[0]) + 1]]
        )
        zeros, others = int((values == 0).sum()), values[np.abs(values) > 0]
        if not _FEWEST_ZEROS <= zeros <= len(others):
            continue
        distinct = np.unique(others)
        # The gap above 0 must be wide beside both the spread and the steps between other values.
        if len(distinct) >= _FEWEST_VALUES and distinct[0] > max(
            0.6 * others.std(), 4 * np.median(np.diff(distinct))
        ):
            names.append(variable.name)
    return names


def zeros_note(names: Sequence[str]) -> str:
    return f"The zeros in {listed(names, 6)} {ZEROS_ADVICE}"
