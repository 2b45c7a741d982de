"""A document drawn from a class, beside a real one and the bag that the model makes of it."""

from collections import Counter
from functools import partial

from pgm_explorer.base.formatting import number
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Chart, Panel
from pgm_explorer.figures.words.drawing import pair_colours, running_text, short_name, with_model
from pgm_explorer.models.words.bags import words_of
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.words.explanation import Explanation
from pgm_explorer.scene.words.generation import generated
from pgm_explorer.scene.words.model import WordModel


@with_model
def generated_document(analysis: Analysis, model: WordModel, canvas: Canvas) -> Chart:
    scene = analysis.scene
    sample, colours = generated(model, scene.words), pair_colours(scene, model, canvas.theme)
    name, bag = short_name(scene, sample.label), Counter(words_of(sample.real))
    listing = " ".join(word + (f"×{n}" if n > 1 else "") for word, n in sorted(bag.items()))

    def likelihood(text: str) -> str:
        value = Explanation.of(model, text).log_likelihoods[sample.label]
        return f"ln p(D | {name}) = {number(value, 4)}"

    real = likelihood(sample.real)
    origin = f"a beginning from {name}" if sample.cut_short else f"from {name}"
    sheets = (
        (
            "generated",
            "Generated",
            "a coin for each word" if model.bernoulli else "each word drawn alone",
            sample.text,
            likelihood(sample.text),
        ),
        ("real", "Real", origin, sample.real, real),
        ("bag", "Its bag", "no order, no grammar", listing, f"{real}, the same"),
    )
    panels = [
        Panel(
            key,
            partial(
                running_text,
                text,
                model,
                colours,
                canvas,
                peers=(sample.text, sample.real, listing),
            ),
            title=title,
            subtitle=subtitle if canvas.style.live else f"{subtitle}  ·  {caption}",
            captions=((caption,),) if canvas.style.live else (),
        )
        for key, title, subtitle, text, caption in sheets
    ]
    return Chart(panels, columns=3 if canvas.style.live else 1)
