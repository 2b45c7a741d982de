"""The sheets that one export writes: questions and keys, in one or more variants."""

from pathlib import Path

from pgm_explorer.scene.edits.lecture import set_slide
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.settings import Slide
from pgm_explorer.scene.state import Scene

MOST_VARIANTS = 50
KEY_ENDING = "-answers"


def variant_numbers(slide: Slide) -> range:
    """Return the variants to write. Variant 0 is the scene itself, and is never one of several."""
    count = min(slide.variant_count, MOST_VARIANTS)
    first = max(slide.variant, 1) if count > 1 else slide.variant
    return range(first, first + max(count, 1))


def sheets_of(scene: Scene, variant: int) -> list[Scene]:
    """Return a scene for each sheet of one variant: the questions, the key, or both in turn."""
    kinds = ("questions", "answers") if scene.slide.sheet == "both" else (scene.slide.sheet,)
    return [set_slide(scene, sheet=kind, variant=variant, variant_count=1) for kind in kinds]


def export_parts(content: Scene | Lecture, path: Path) -> dict[Path, Scene | Lecture]:
    """Split an export into its documents, by their paths. Only worksheets make more than one.

    A key never shares a file with its questions, which are for handing out.
    """
    scene, *other_slides = Lecture.of(content).scenes
    if other_slides or scene.slide.sheet == "slides":
        return {path: content}
    parts: dict[Path, Scene | Lecture] = {}
    numbers = variant_numbers(scene.slide)
    for number in numbers:
        stem = f"{path.stem}-{number}" if len(numbers) > 1 else path.stem
        for ending, sheet in zip(("", KEY_ENDING), sheets_of(scene, number), strict=False):
            parts[path.with_stem(stem + ending)] = sheet
    return parts
