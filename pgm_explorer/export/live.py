"""Which panes a web page can refit by itself, and the notes that say so."""

from collections import defaultdict
from collections.abc import Sequence

from pgm_explorer.base.formatting import listed
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.families.nearest import NearestMeanModel
from pgm_explorer.models.training import FitOptions
from pgm_explorer.scene.analysis import Analysis

# Those that resources/web/maths.js implements.
_OPTIONS = ("priors", "unbiased", "pooling", "shrinkage", "standardise")
_MOST_LISTED = 200


def live_models(analysis: Analysis) -> list[str]:
    """Return the keys of the panes' models that follow a student's edits."""
    return [] if why_picture(analysis) else _refitted(analysis)


def why_picture(analysis: Analysis) -> str | None:
    """Return why none of the panes is live, as the end of a sentence, or None if some are."""
    scene, keys = analysis.scene, _refitted(analysis)
    if scene.shows_em:
        return "a web page cannot run EM"
    if scene.plane.kind != "plane":
        return "only panes with two axes of numbers can be live"
    if analysis.given:
        return "the classes are given by their parameters, not by points"
    if scene.study.expansion:
        return "the models are fitted to computed features"
    if scene.points.count and not len(analysis.present):
        return "no training point has a class"
    others = [MODELS[key].noun for key in scene.panes if key not in keys]
    compares = scene.layers.heatmap and scene.layers.heatmap_mode == "disagreement"
    if others and (compares or not keys):
        return f"a web page cannot refit {listed(others)}"
    return None


def live_notes(slides: Sequence[Analysis | None]) -> list[str]:
    """Say which slides are live. Each is given by the analysis of its panes, if it has any."""
    live, by_reason, by_model = [], defaultdict(list), defaultdict(list)
    for number, analysis in enumerate(slides, 1):
        if analysis is None:
            continue
        if reason := why_picture(analysis):
            by_reason[reason].append(number)
            continue
        live.append(number)
        for key in analysis.scene.panes:
            if key not in _refitted(analysis):
                by_model[MODELS[key].noun].append(number)

    def slides_are(numbers: Sequence[int], singular: str, plural: str) -> str:
        if len(slides) == 1:
            return f"The slide {singular}"
        names = listed(list(map(str, numbers)), _MOST_LISTED)
        return f"Slide {names} {singular}" if len(numbers) == 1 else f"Slides {names} {plural}"

    notes = [slides_are(live, "is live.", "are live.")] if live else []
    if not live and (len(slides) > 1 or not by_reason):
        notes.append("No slide is live. Only the model panes can be dragged on a web page.")
    notes += [
        f"{slides_are(numbers, 'is a picture', 'are pictures')}, because {reason}."
        for reason, numbers in by_reason.items()
    ]
    return notes + [
        f"{slides_are(numbers, 'shows', 'show')} {noun} as a picture, which fades after an edit."
        for noun, numbers in by_model.items()
    ]


def _refitted(analysis: Analysis) -> list[str]:
    study = analysis.scene.study

    def is_refitted(key: str) -> bool:
        model, options = MODELS[key], study.options
        is_gaussian = model.blend(options) is not None or isinstance(model, NearestMeanModel)
        is_supplied = study.supplied is not None and study.supplied.fit is analysis.fit(key)
        others = (name for name in model.options if name not in _OPTIONS)
        is_plain = all(getattr(options, name) == getattr(FitOptions, name) for name in others)
        return is_gaussian and is_plain and not is_supplied

    return list(filter(is_refitted, analysis.scene.panes))
