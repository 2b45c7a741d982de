"""Bringing the JSON of an older format up to date. It is not checked yet, so it may be anything."""

from typing import Any


def migrate(scene: Any, version: int) -> None:
    for step in _STEPS[version - 1 :]:
        step(scene)


def _to_version_2(scene: Any) -> None:
    """In version 1, only its names said whether a projection was Fisher's."""
    for holder, key in (
        (scene, "axes"),
        (isinstance(scene, dict) and scene.get("study"), "placed_on"),
    ):
        match isinstance(holder, dict) and holder.get(key):
            case {"projection": {"names": [str(name), *_]} as projection}:
                projection["kind"] = "fisher" if name.startswith("Fisher axis") else "pca"


_STEPS = (_to_version_2,)
