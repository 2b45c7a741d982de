"""The models of a copied script: scikit-learn's where they give the same fit, or else ours."""

from collections.abc import Mapping

import numpy as np

from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.fit import Fit
from pgm_explorer.models.model import Call
from pgm_explorer.models.options import OPTIONS
from pgm_explorer.models.training import Training
from pgm_explorer.scene.pipeline.results import Results
from pgm_explorer.scene.readouts.estimates import numbers_seen

# Within these bounds scikit-learn's fixed tolerances and uncentred sums cost it no visible digit.
_MOST_OFFSET, _LEAST_EIGENVALUE, _SCALES = 1e3, 1e-4, (1e-6, 1e6)
_REPAIRED = "The window repairs this fit a little differently, since its axes share a unit."


def model_lines(results: Results, calls: Mapping[str, Call | None]) -> list[str]:
    """Write the dictionary `models`, with comments on any that differ from the window's."""
    lines = []
    for key, call in calls.items():
        if call is None:
            lines.append(
                f"# {MODELS[key].name} has no class in Python for this fit, so it is left out."
            )
            continue
        if call.remark:
            lines.append(f"# {call.remark}")
        if results.design.same_units and (fit := results.fit(key)) and fit.notes:
            lines.append(f"# {_REPAIRED}")
        lines.append(f"{key!r}: {call_text(call)},")
    return ["models = {", *(f"    {line}" for line in lines), "}"]


def model_call(results: Results, key: str, ours: bool = False) -> Call | None:
    """Return the model's call, in a pipeline that scales the features if it standardises them.

    With categories, it is the call for the model's columns of numbers. `ours` asks for this
    package's class, which gives its covariances and repairs any that a fold makes singular.
    """
    call = _bare_call(results, key, ours)
    if not (call and results.study.spec(key).options.standardise):
        return call
    scaler = Call("sklearn.preprocessing", "StandardScaler")
    steps = call_text(scaler), call_text(call)
    return Call("sklearn.pipeline", "make_pipeline", steps, (scaler, call), remark=call.remark)


def _bare_call(results: Results, key: str, ours: bool) -> Call | None:
    """Return scikit-learn's class if it gives the same fit, or else ours, or else None."""
    options, model, fit = results.study.options, MODELS[key], results.fit(key)
    assert fit is not None and results.training is not None
    training, fit = numbers_seen(fit, results.training), fit.numeric or fit
    if not model.estimator:
        return model.script_call(fit, options)
    # A number is always written out, and a switch only when it is on.
    values = {
        name: float(getattr(options, name)) if option.limits else getattr(options, name) or None
        for name, option in OPTIONS.items()
    } | {"priors": options.priors and "priors", "standardise": None}
    arguments = tuple(
        f"{name}={values[name]}" for name in model.options if values[name] is not None
    )
    equivalent = model.scikit_learn
    if (
        equivalent
        and {*arguments} <= {*equivalent.arguments}
        and not (fit.notes or ours)
        and training
        and _suits_scikit_learn(training, results.present, fit)
    ):
        used = (part for part in equivalent.arguments if options.priors or part != "priors=priors")
        return equivalent._replace(arguments=tuple(used))
    return Call("pgm_explorer", model.estimator, arguments)


def call_text(call: Call) -> str:
    return f"{call.name}({', '.join(call.arguments)})"


def _suits_scikit_learn(training: Training, present: list[int], fit: Fit) -> bool:
    """Return whether scikit-learn takes these points and gives the same fit."""
    counts, means = training.statistics.counts[present], training.statistics.means[present]
    if len(present) < 2 or counts.min() <= means.shape[1] or not fit.possible[present].all():
        return False
    if len(training.feature_names) == 1:
        return False
    scales = training.scales
    if fit.gaussians:
        covariances = fit.gaussians.covariances[present]
        scales = np.sqrt(np.diagonal(covariances, axis1=1, axis2=2))
        correlations = covariances / scales[:, :, None] / scales[:, None, :]
        if np.linalg.eigvalsh(correlations).min() <= _LEAST_EIGENVALUE:
            return False
    elif not (scales.min() > 1e-2 and scales.max() < 1e4):  # its solver does not standardise
        return False
    return bool(
        _SCALES[0] < scales.min()
        and scales.max() < _SCALES[1]
        and (np.abs(means) < _MOST_OFFSET * scales).all()
    )
