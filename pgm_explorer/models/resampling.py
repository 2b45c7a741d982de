"""Making many training sets out of one, and comparing the fits to them."""

import numpy as np

from pgm_explorer.base.arrays import Integers


def bootstrap(labels: Integers, rng: np.random.Generator) -> Integers:
    """Row numbers drawn with replacement within each class, so that every class keeps its size."""
    members = [np.flatnonzero(labels == k) for k in np.flatnonzero(np.bincount(labels))]
    return np.concatenate([rng.choice(rows, len(rows)) for rows in members])


def balanced_order(labels: Integers, rng: np.random.Generator) -> Integers:
    """Row numbers in a random order, of which any first part has the classes in proportion.

    It begins with one row of each class.
    """
    places = np.empty(len(labels))
    for k in np.flatnonzero(np.bincount(labels)):
        rows = rng.permutation(np.flatnonzero(labels == k))
        places[rows] = (np.arange(len(rows)) + rng.random()) / len(rows)
        places[rows[0]] = -1
    return places.argsort(kind="stable")


def disagreement(predictions: Integers) -> float:
    """From (fits, points) classes, the chance that two different fits disagree on a point."""
    n_fits = len(predictions)
    votes = np.array([(predictions == k).sum(axis=0) for k in range(predictions.max() + 1)])
    return float(1 - (votes * (votes - 1)).sum(axis=0).mean() / (n_fits * (n_fits - 1)))
