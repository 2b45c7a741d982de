"""Bringing the JSON of an older format up to date. It is not checked yet, so it may be anything."""

from typing import Any


def migrate(scene: Any, version: int) -> None:
    for step in _STEPS[version - 1 :]:
        step(scene)


def _to_version_2(scene: Any) -> None:
    if not isinstance(scene, dict):
        return
    study = scene.setdefault("study", {})
    if not isinstance(study, dict):
        return
    study["positive"] = 0  # the first class was the positive one, whatever its name
    # Only its names said whether a projection was Fisher's.
    for axes in (scene.get("axes"), study.get("placed_on")):
        match axes:
            case {"projection": {"names": [str(name), *_]} as projection}:
                projection["kind"] = "fisher" if name.startswith("Fisher axis") else "pca"


_STEPS = (_to_version_2,)
