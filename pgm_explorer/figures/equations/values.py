"""The numbers behind the equations, before they are rounded.

If the data are far from the origin, all are measured from a round point c near the data.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pgm_explorer.base.arrays import Floats, cleaned
from pgm_explorer.figures.panes.layers.line import display_origin, feature_units
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.decision import reference_class
from pgm_explorer.models.fields.field import Patch
from pgm_explorer.models.fit import Fit, Gaussians, log_of
from pgm_explorer.scene.analysis import Analysis


@dataclass(frozen=True, eq=False)
class Quadratic:
    """uᵀAu + wᵀu + w0, where u = x - c."""

    A: Floats
    w: Floats
    w0: float


class Values:
    def __init__(self, analysis: Analysis, key: str, fit: Fit) -> None:
        scene = analysis.scene
        self.fit = fit
        self.one_feature = scene.plane.kind == "line"
        self.blend = MODELS[key].blend(scene.options)
        self.diagonal = bool(self.blend and self.blend[1] == 1)
        self.origin = display_origin(analysis)
        self.centred = any(self.origin)
        self.linear = fit.weights is not None
        self._c = np.array(self.origin, float)
        self._units = feature_units(analysis)
        self._reference = reference_class(fit, analysis.sides)
        self._field = fit.field(Patch(self._c, np.diag(self._units)))
        self.closed_form = self._field.coefficients is not None  # the scores are quadratic

    @cached_property
    def means(self) -> Floats:
        """(K, 2) values of μ_k - c."""
        fit = self._gaussians
        return cleaned((fit.means - self._c) + fit.remainders, self._units)

    @cached_property
    def covariances(self) -> Floats:
        return cleaned(self._gaussians.covariances, _entry_scales(self._gaussians.covariances))

    @cached_property
    def precisions(self) -> Floats:
        """(K, 2, 2) values of Σ⁻¹, with zeros for an ignored feature."""
        whiteners = self._gaussians.shapes.whiteners
        with np.errstate(all="ignore"):
            precisions = whiteners.swapaxes(1, 2) @ whiteners
        return cleaned(precisions, _entry_scales(precisions))

    def score(self, k: int) -> Quadratic:
        """Return the score a_k, without the terms that all classes share."""
        return self._quadratic(self._scores[k])

    def log_odds(self, first: int, second: int) -> Quadratic:
        """Return the log-odds from the fit's coefficients, which is more exact than two scores."""
        coefficients = self._coefficients
        with np.errstate(invalid="ignore"):  # between two impossible classes they are undefined
            return self._quadratic(coefficients[first] - coefficients[second])

    @cached_property
    def _scores(self) -> Floats:
        """The scores' coefficients as a textbook has them; the field's may lack shared terms."""
        fit = self.fit
        coefficients = self._coefficients.copy()
        if gaussians := fit.gaussians:
            whitened = (gaussians.shapes.whiteners @ self.means[..., None])[..., 0]
            coefficients[:, 3:5] = np.einsum("kr,krd->kd", whitened, gaussians.shapes.whiteners)
            coefficients[:, 3:5] *= self._units
            coefficients[:, 5] = log_of(fit.priors) - 0.5 * (whitened**2).sum(axis=1)
            if not self.linear:
                coefficients[:, 5] -= 0.5 * gaussians.shapes.log_determinants
        elif self._reference is not None and fit.possible[self._reference]:
            coefficients -= coefficients[self._reference].copy()
        return coefficients

    @property
    def _coefficients(self) -> Floats:
        assert self._field.coefficients is not None
        return self._field.coefficients

    @property
    def _gaussians(self) -> Gaussians:
        assert self.fit.gaussians
        return self.fit.gaussians

    def _quadratic(self, coefficients: Floats) -> Quadratic:
        uu, uv, vv, u, v, constant = cleaned(coefficients, 1.0).tolist()
        s, t = self._units.tolist()
        mixed = uv / 2 / s / t
        square = np.array([[uu / s / s, mixed], [mixed, vv / t / t]])
        return Quadratic(square, np.array([u / s, v / t]), constant)


def boundary_level(analysis: Analysis, first: int, second: int) -> float:
    """Return the log-odds on the boundary, which are 0 unless a threshold moves it."""
    return float(analysis.bias[second]) - float(analysis.bias[first])


def _entry_scales(matrices: Floats) -> Floats:
    """Return what each entry would be if the features were perfectly correlated."""
    roots = np.sqrt(np.diagonal(matrices, axis1=1, axis2=2))
    with np.errstate(all="ignore"):
        return roots[:, :, None] * roots[:, None, :]
