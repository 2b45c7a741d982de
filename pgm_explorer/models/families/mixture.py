"""Bayes' rule with a mixture of Gaussians for each class. docs/maths.md states the rules."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.formatting import counted
from pgm_explorer.base.limits import MAX_COMPONENTS
from pgm_explorer.base.progress import Progress, part, unwatched
from pgm_explorer.models.families.covariances import estimate_covariances, factored_covariances
from pgm_explorer.models.families.em import (
    SpheredPoints,
    best_responsibilities,
    climb,
    seeded_starts,
)
from pgm_explorer.models.families.gaussian import GaussianFit
from pgm_explorer.models.families.notes import class_subject, data_notes, repair_notes
from pgm_explorer.models.fields.field import Patch
from pgm_explorer.models.fit import Components, Densities, Fit, Sampler, log_of, log_softmax
from pgm_explorer.models.model import Call, Count, Dial, Model, ParameterCounts
from pgm_explorer.models.statistics import square_root
from pgm_explorer.models.training import FitOptions, Training, effective_priors

_DRAFT_ROUNDS, _DRAFT_TOLERANCE = 5, 1e-4
_REMEMBERED_NUMBERS = 10_000  # the fit to a class of up to this size is quick, and is cached
_LEAST_ROWS = 1e-6  # a component that is responsible for less has died out
_SCRIPT_CLASS = '''class Mixtures(ClassifierMixin):
    """Bayes' rule with a mixture of Gaussians for each class."""

    def __init__(self, components, priors=None):
        self.components, self.priors = components, priors

    def fit(self, X, y):
        settings = {"n_init": 5, "init_params": "k-means++", "random_state": 0}
        settings |= {"tol": 1e-6, "max_iter": 500, "reg_covar": 1e-9 * X.var(axis=0).min()}
        self.priors_ = np.array(self.priors or np.bincount(y) / len(y))
        self.mixtures_ = [
            GaussianMixture(self.components, **settings).fit(X[y == k]) for k in np.unique(y)
        ]
        return self

    def predict_proba(self, X):
        logs = np.column_stack([mixture.score_samples(X) for mixture in self.mixtures_])
        logs[:, self.priors_ == 0] = -np.inf
        joints = np.exp(logs - logs.max(axis=1, keepdims=True)) * self.priors_
        return joints / joints.sum(axis=1, keepdims=True)

    def predict(self, X):
        return self.predict_proba(X).argmax(axis=1)
'''


class Moments(NamedTuple):
    """The weighted statistics of M components, before any repair."""

    weights: Floats  # (M,)
    means: Floats  # (M, d)
    remainders: Floats  # (M, d): the true mean is means + remainders
    roots: Floats  # (M, d, d): Σ = root.T @ root

    @classmethod
    def of(cls, points: Floats, responsibilities: Floats) -> "Moments":
        """Take an M step in the data's own units, from (M, n) responsibilities."""
        counts, d = responsibilities.sum(axis=1), points.shape[1]
        shares = responsibilities / np.maximum(counts, 1e-300)[:, None]
        means = shares @ points
        remainders, roots = np.empty_like(means), np.zeros((len(means), d, d))
        for m, row_shares in enumerate(shares):
            offsets = points - means[m]
            remainders[m] = row_shares @ offsets
            root = square_root((offsets - remainders[m]) * np.sqrt(row_shares)[:, None])
            roots[m, : len(root)] = root
        return cls(counts / counts.sum(), means, remainders, roots)

    def gaussians(self, training: Training, labels: Integers) -> GaussianFit:
        """Return the components as Gaussians whose priors are the weights, repaired if singular.

        `labels` gives the class of `training` that each component describes.
        """
        shapes = factored_covariances(training, self.roots, labels)
        return GaussianFit(self.weights, self.means, self.remainders, shapes)


@dataclass(frozen=True, eq=False)
class MixtureFit(Fit):
    priors: Floats  # (K,)
    labels: Integers  # (M,), ascending: the class of each component. Every class has one.
    parts: GaussianFit  # the components, whose priors are their weights within their classes
    training: Training
    by_digest: Mapping[bytes, Moments]  # each class's, by a digest of its points
    notes: tuple[str, ...] = ()

    def scores(self, points: Floats) -> Floats:
        return self.log_likelihood(points) + log_of(self.priors)

    def log_likelihood(self, points: Floats) -> Floats:
        """Return the (N, K) values of ln p(x | C_k)."""
        joints, logs = self.parts.scores(points).T, np.empty((len(self.priors), len(points)))
        for k, members in enumerate(self._members):
            best = joints[members].max(axis=0)
            # Smaller terms change nothing, and their exponentials are slow.
            logs[k] = best + np.log(np.exp(np.maximum(joints[members] - best, -50)).sum(axis=0))
        return logs.T

    def responsibilities(self, points: Floats, k: int) -> Floats:
        """Return the (M, n) responsibilities of class k's components."""
        return np.exp(log_softmax(self.parts.scores(points)[:, self._members[k]])).T

    def sample(self, count: int, rng: np.random.Generator) -> tuple[Floats, Integers]:
        """Draw a class from the prior, a component from its weights, and a point from that."""
        labels = rng.choice(len(self.priors), size=count, p=self.priors)
        factors = self.parts.steady_factors
        noise, draws = rng.standard_normal((count, factors.shape[1])), rng.random(count)
        chosen = np.empty(count, int)
        for k, members in enumerate(self._members):
            limits = self.parts.priors[members].cumsum()[:-1]
            chosen[labels == k] = members.start + limits.searchsorted(draws[labels == k])
        points = self.parts.means[chosen]
        for m, factor in enumerate(factors):
            points[chosen == m] += noise[chosen == m] @ factor
        return points, labels

    @property
    def densities(self) -> Densities:
        return self

    @property
    def sampler(self) -> Sampler:
        return self.sample

    @cached_property
    def components(self) -> Components:
        parts = self.parts
        means = parts.means + parts.remainders
        return Components(self.labels, parts.priors, means, parts.shapes.factors, parts.repaired)

    @cached_property
    def modes(self) -> Floats:
        """The highest of several places on the lines between each class's means."""
        modes, shares = [], np.linspace(0, 0.5, 6)[:, None, None, None]
        for k, members in enumerate(self._members):
            means = self.parts.means[members]
            places = (means + shares * (means[:, None] - means)).reshape(-1, means.shape[1])
            modes.append(places[self.log_likelihood(places)[:, k].argmax()])
        return np.array(modes)

    @cached_property
    def log_likelihoods(self) -> Floats:
        points, labels = self.training.rows()
        return np.array(
            [
                self._in_slices(self.log_likelihood, points[labels == k])[:, k].sum()
                for k in range(len(self.priors))
            ]
        )

    @property
    def effort(self) -> float:
        return max(len(self.labels) / 4, 1)

    def quadratics(self, patch: Patch) -> Floats | None:
        if len(self.labels) > len(self.priors):
            return None
        coefficients = self.parts.quadratics(patch)  # with one component each, this is QDA
        coefficients[:, 5] += log_of(self.priors)
        return coefficients

    @cached_property
    def _members(self) -> list[slice]:
        edges = self.labels.searchsorted(np.arange(len(self.priors) + 1)).tolist()
        return list(map(slice, edges, edges[1:]))


@dataclass(frozen=True)
class MixtureModel(Model):
    options: tuple[str, ...] = ("components", "priors")

    reads_points = True
    generative = True
    iterative = True

    def fit_numbers(self, training: Training, options: FitOptions, progress: Progress) -> Fit:
        classes, moments = _class_points(training, options), []
        for k, (points, n_components) in enumerate(classes):
            stage = part(progress, k / len(classes), (k + 1) / len(classes))
            stage(0)
            if n_components == 1:
                moments.append(_single(training, k))
            elif points.size <= _REMEMBERED_NUMBERS:
                moments.append(_remembered(points.tobytes(), points.shape[1], n_components))
            else:
                moments.append(_seeded(points, n_components, stage))
        return _assembled(training, options, classes, moments)

    def draft_numbers(self, training: Training, options: FitOptions, previous: Fit | None) -> Fit:
        classes, moments = _class_points(training, options), []
        earlier = previous if isinstance(previous, MixtureFit) else None
        if earlier and _layout(earlier.training) != _layout(training):
            earlier = None
        for k, (points, n_components) in enumerate(classes):
            if n_components == 1:
                moments.append(_single(training, k))
            elif earlier and (digest := _digest(points, n_components)) in earlier.by_digest:
                moments.append(earlier.by_digest[digest])
            else:
                moments.append(_continued(points, n_components, earlier, k))
        return _assembled(training, options, classes, moments)

    def counts(self, n_classes: int, d: int, options: FitOptions) -> ParameterCounts:
        """Count the parameters, without the priors. The total includes the components' weights."""
        n_gaussians = n_classes * options.components
        means = Count(n_gaussians * d, "KMd")
        covariances = Count(n_gaussians * d * (d + 1) // 2, "KMd(d+1)/2")
        weights = Count(n_gaussians - n_classes, "K(M−1)")
        total = Count(means.number + covariances.number + weights.number, "K(Md(d+3)/2 + M − 1)")
        return ParameterCounts(total, means, covariances, weights=weights)

    def dial(self, n_rows: int, options: FitOptions) -> Dial:
        values = tuple(range(1, MAX_COMPONENTS + 1))
        ticks = (1, "1: QDA"), *((m, str(m)) for m in values[1:])
        return Dial("components", values, "components M", ticks)

    def script_call(self, fit: Fit, options: FitOptions) -> Call | None:
        if fit.notes:
            return None
        return Call(
            "",
            "Mixtures",
            (str(options.components), *(["priors"] if options.priors else [])),
            (Call("sklearn.base", "ClassifierMixin"), Call("sklearn.mixture", "GaussianMixture")),
            _SCRIPT_CLASS,
            "scikit-learn starts EM from other places, so it may reach another local maximum.",
        )

    def assumption_on(self, training: Training, options: FitOptions) -> str:
        return f"M = {options.components}"


def _layout(training: Training) -> object:
    return training.statistics.means.shape, training.feature_names


def _class_points(training: Training, options: FitOptions) -> list[tuple[Floats, int]]:
    """Return each class's points, and the number of components that they suffice for."""
    (points, labels), d = training.rows(), len(training.feature_names)
    return [
        (points[labels == k].astype(float), min(max(count // (d + 1), 1), options.components))
        for k, count in enumerate(training.statistics.counts.tolist())
    ]


def _single(training: Training, k: int) -> Moments:
    """Return the class's own Gaussian. An empty class borrows the overall mean, as in QDA."""
    statistics, row = training.statistics, slice(k, k + 1)
    means = statistics.means[row] if statistics.counts[k] else statistics.total.means
    roots = statistics.roots[row] / np.sqrt(max(statistics.counts[k], 1))
    return Moments(np.ones(1), means, statistics.remainders[row], roots)


@lru_cache(maxsize=64)
def _remembered(data: bytes, d: int, n_components: int) -> Moments:
    """Fit a small class once. A drag, or leaving out a row, changes only one of the classes."""
    return _seeded(np.frombuffer(data).reshape(-1, d), n_components, unwatched)


def _seeded(points: Floats, n_components: int, progress: Progress) -> Moments:
    sphered = SpheredPoints.of(points)
    if not len(sphered.columns):
        return Moments.of(points, np.ones((1, len(points))))
    return _tidied(points, best_responsibilities(sphered, n_components, progress))


def _continued(points: Floats, n_components: int, earlier: MixtureFit | None, k: int) -> Moments:
    """Take a few rounds of EM from an earlier fit, or from one start if that does not suit."""
    sphered = SpheredPoints.of(points)
    start: Floats = np.zeros((0, 0))
    if not len(sphered.columns):
        return Moments.of(points, np.ones((1, len(points))))
    if earlier:  # the components follow their class when all of it is dragged
        moved_back = points - points.mean(axis=0) + earlier.training.statistics.means[k]
        start = earlier.responsibilities(moved_back, k)
    if len(start) != n_components or start.sum(axis=1).min() < 0.5:
        start = seeded_starts(sphered, n_components, 1, np.random.default_rng(0))[0]
    _, responsibilities, _ = climb(sphered.columns, start[None], _DRAFT_ROUNDS, _DRAFT_TOLERANCE)
    return _tidied(points, responsibilities[0])


def _tidied(points: Floats, responsibilities: Floats) -> Moments:
    """Return the components that have not died out, in the order of their means."""
    moments = Moments.of(points, responsibilities[responsibilities.sum(axis=1) > _LEAST_ROWS])
    order = np.lexsort(moments.means.T[::-1])
    return Moments(*(values[order] for values in moments))


def _digest(points: Floats, n_components: int) -> bytes:
    return blake2b(points.tobytes() + bytes([n_components])).digest()


def _assembled(
    training: Training,
    options: FitOptions,
    classes: Sequence[tuple[Floats, int]],
    moments: Sequence[Moments],
) -> MixtureFit:
    sizes = [len(class_moments.weights) for class_moments in moments]
    labels = np.repeat(np.arange(len(sizes)), sizes)
    parts = Moments(*map(np.concatenate, zip(*moments, strict=True))).gaussians(training, labels)
    notes = data_notes(training) + _shortage_notes(training, options.components, sizes)
    if parts.repaired.any():
        notes += _collapse_notes(training, labels, parts.shapes.flat)
    by_digest = {
        _digest(*class_points): class_moments
        for class_points, class_moments in zip(classes, moments, strict=True)
    }
    priors = effective_priors(training.statistics.counts, options.priors)
    return MixtureFit(priors, labels, parts, training, by_digest, tuple(notes))


def _shortage_notes(training: Training, wanted: int, sizes: Sequence[int]) -> list[str]:
    needed, names_by_fault = wanted * (len(training.feature_names) + 1), defaultdict(list)
    for k, count in enumerate(training.statistics.counts.tolist()):
        if count and sizes[k] < wanted:
            cause = (
                f"{wanted} components need at least {needed} points"
                if count < needed
                else "its points lie in too few places"
            )
            fault = f"gets only {counted(sizes[k], 'component')}, because {cause}"
            names_by_fault[fault].append(training.class_names[k])
    return [f"{class_subject(names)} {fault}." for fault, names in names_by_fault.items()]


def _collapse_notes(training: Training, labels: Integers, flat: Integers) -> list[str]:
    """Explain the singular components. Those of a singular class get the note that QDA gives."""
    class_flat = estimate_covariances(training, 0, 0, False).flat
    notes = repair_notes(training, class_flat, False, False)
    if len(collapsed := np.unique(labels[flat > class_flat[labels]])):
        notes.append(
            f"{class_subject([training.class_names[k] for k in collapsed])} has a component that "
            "collapsed onto a few points or a line, so its covariance is singular; "
            "use fewer components, or add points."
        )
    return notes
