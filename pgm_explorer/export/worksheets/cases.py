"""Choosing the case that a worksheet asks about, so that the sheet does not print its class."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.models.exact import Fractions
from pgm_explorer.models.words.bags import words_of
from pgm_explorer.scene.words.model import WordModel

_MOST_CANDIDATES = 2000


def unlisted_point(point: Fractions, listed: Sequence[Fractions]) -> Fractions:
    """Return the point, or if it is listed, the nearest unlisted one in steps along an axis.

    Of equally near ones it takes that closest to the middle of the data.
    """
    taken = {tuple(row) for rows in listed for row in rows}
    if tuple(point) not in taken:
        return point
    points = np.array(sorted(taken))
    # The smallest gap on each axis suits the scale and the precision of the data.
    steps = np.diag([min(np.diff(np.unique(column)), default=1) for column in points.T])
    middle = points.sum(axis=0) / len(points)
    around = (point + n * step for n in range(-len(taken), len(taken) + 1) for step in steps)
    free = (place for place in around if tuple(place) not in taken)
    return min(free, key=lambda p: (sum(abs(p - point) / steps.diagonal()), sum(abs(p - middle))))


def unlisted_rows(
    row: Floats, levels: Sequence[Integers], values: Floats, labels: Integers
) -> Iterator[Floats]:
    """Yield rows whose class cannot be read from the table, those most like `row` first.

    Rows that the table lacks come first. If it has them all, one will do where the rows that match
    it differ in class, which may take a column whose value is unknown (NaN).
    """

    def classes_of(case: Floats) -> set[int]:
        return set(labels[((values == case) | np.isnan(case)).all(axis=1)].tolist())

    # A missing value says nothing, so it would match every level.
    row = np.array([v if v in codes else np.nan for v, codes in zip(row, levels, strict=True)])
    similar = list(itertools.islice(_similar_rows(row, levels), _MOST_CANDIDATES))
    yield from (case for case in similar if not classes_of(case))
    partial = (
        np.where(np.arange(len(row)) == j, np.nan, case)
        for case in similar
        for j in reversed(range(len(row)))
    )
    for case in itertools.chain(similar, partial):
        if len(classes_of(case)) > 1 and not np.isnan(case).all():
            yield case


def _similar_rows(row: Floats, levels: Sequence[Integers]) -> Iterator[Floats]:
    """Yield the row, then those that differ from it in one column, then in two, and so on."""
    for count in range(len(row) + 1):
        for columns in itertools.combinations(range(len(row)), count):
            for codes in itertools.product(*(levels[j][levels[j] != row[j]] for j in columns)):
                case = row.copy()
                case[list(columns)] = codes
                yield case


def unlisted_messages(message: str, documents: Sequence[str], model: WordModel) -> Iterator[str]:
    """Yield the message, then longer ones, unless the model sees one as a document or as empty."""
    vocabulary = model.corpus.bags.vocabulary

    def bag(text: str) -> Counter[str]:
        words = [word for word in words_of(text) if word in vocabulary]
        return Counter(set(words) if model.bernoulli else words)

    listed = [Counter(), *map(bag, documents)]
    for count in range(3):
        for words in itertools.combinations_with_replacement(vocabulary, count):
            if bag(longer := " ".join([message, *words])) not in listed:
                yield longer
