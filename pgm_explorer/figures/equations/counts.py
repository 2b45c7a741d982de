"""What the Parameters tab counts."""

from dataclasses import replace
from itertools import product

from pgm_explorer.models.catalogue import MODELS, GaussianModel, Structure
from pgm_explorer.models.fit import FitOptions
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.settings import MOST_COUNTED_CLASSES, MOST_COUNTED_FEATURES

_PLANE = 2


def sizes(analysis: Analysis) -> tuple[int, int]:
    """K and d: the what-if values, or else those of the panes."""
    scene = analysis.scene
    n_classes = scene.equations.n_classes or len(analysis.present) or len(scene.classes)
    d = scene.equations.n_features or _PLANE
    return min(max(n_classes, 1), MOST_COUNTED_CLASSES), min(max(d, 1), MOST_COUNTED_FEATURES)


def blend(key: str, options: FitOptions) -> tuple[float, float]:
    """A Gaussian model's pooling and shrinkage."""
    model = MODELS[key]
    assert isinstance(model, GaussianModel)
    if model.pooling is None or model.shrinkage is None:
        return min(1.0, max(0.0, options.pooling)), min(1.0, max(0.0, options.shrinkage))
    return model.pooling, model.shrinkage


def count_range(key: str, n_classes: int, d: int, options: FitOptions) -> tuple[int, int]:
    """The headline count twice. A blend has none, and gives those of the corners that it mixes."""
    model = MODELS[key]
    if (count := model.parameters(n_classes, d, options)) is not None:
        return count, count
    ends = [(share,) if share in (0, 1) else (0, 1) for share in blend(key, options)]
    corners = [replace(options, pooling=a, shrinkage=g) for a, g in product(*ends)]
    counts = [model.parameters(n_classes, d, corner) or 0 for corner in corners]
    return min(counts), max(counts)


def total_formula(structure: Structure) -> str:
    if structure.shared:
        return f"Kd + {structure.covariance_formula}"
    return "2Kd" if structure.diagonal else "Kd(d+3)/2"
