"""Building a scene's worksheet."""

from contextlib import suppress
from dataclasses import replace

from pgm_explorer.base.errors import InputError
from pgm_explorer.export.worksheets.blocks import Block, Exercise, Paragraph, Worksheet, WritingLine
from pgm_explorer.export.worksheets.counting import category_exercise, word_exercise
from pgm_explorer.export.worksheets.gaussians import gaussian_exercise
from pgm_explorer.export.worksheets.variants import variant
from pgm_explorer.figures.theme import LIGHT, Theme
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.state import Scene

# Scene files store these keys, so they must not change.
QUESTIONS = {
    "priors": "Priors",
    "means": "Means",
    "covariances": "Covariances",
    "inverses": "Determinant and inverse",
    "tables": "Count tables",
    "boundary": "Boundary",
    "posterior": "A posterior",
    "sketch": "Sketch",
}


def first_variant(scene: Scene) -> int:
    """Return 0 if the scene itself can be worked by hand, and otherwise 1, for new numbers."""
    try:
        _exercise(Analysis(scene), LIGHT)
    except InputError:
        return 1
    return 0


def offered_questions(scene: Scene, new_numbers: bool) -> list[str]:
    """Return the keys of the questions that this scene, or a variant of it, can ask."""
    for seed in (1,) if new_numbers else (0, 1):
        with suppress(InputError):
            return list(
                _exercise(Analysis(variant(scene, seed) if seed else scene), LIGHT).questions
            )
    return []


def worksheet(scene: Scene, theme: Theme) -> Worksheet:
    """Build the question sheet or the answer key, as `scene.slide` asks."""
    slide = scene.slide
    analysis = Analysis(
        replace(variant(scene, slide.variant), priors_as_p=scene.priors_as_p)
        if slide.variant
        else scene
    )
    exercise = _exercise(analysis, theme)
    asked = [question for key, question in exercise.questions.items() if key not in slide.unasked]
    if not asked:
        raise InputError("A worksheet needs at least one question.")
    blocks: list[Block] = [] if slide.sheet == "answers" else [WritingLine("Name")]
    blocks += exercise.given
    for place, question in enumerate(asked, 1):
        answer = question.answer()  # always, so that no sheet is made whose key would fail
        blocks.append(Paragraph(question.text, f"{place}."))
        blocks += answer if slide.sheet == "answers" else [question.blank]
    # The scene's own title is not used, because it may give away the boundary's shape.
    title = slide.title.strip() or "Worksheet"
    if slide.variant:
        title += f", variant {slide.variant}"
    if slide.sheet == "answers":
        title += ": answers"
    notes = [question.note for question in asked if question.note and not slide.variant]
    return Worksheet(title, blocks, analysis, notes)


def _exercise(analysis: Analysis, theme: Theme) -> Exercise:
    if analysis.scene.view.workspace == "words":
        return word_exercise(analysis)
    if analysis.scene.plane.has_categories:
        return category_exercise(analysis)
    return gaussian_exercise(analysis, theme)
