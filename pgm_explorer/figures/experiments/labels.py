"""Text that the experiments' charts share."""

import numpy as np

from pgm_explorer.base.formatting import counted
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.marks import Text
from pgm_explorer.figures.plotting.text import elided
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.experiments.variance import SAMPLES, sample_size
from pgm_explorer.scene.pipeline.truth import true_model


def error_text(error: float | None) -> str:
    """Format an error with two decimals, as a good fit is within 0.1% of the Bayes error."""
    if error is None:
        return "pending…"
    return "< 0.01%" if 0 < error < 5e-5 else f"{error:.2%}"


def samples_text(analysis: Analysis) -> str:
    kind = "fresh" if true_model(analysis.scene.study) else "bootstrap"
    return f"{SAMPLES} {kind} samples of {counted(sample_size(analysis), 'point')}"


def corner_note(text: str, view: Viewport, canvas: Canvas) -> Text:
    em = canvas.text
    x, y = view.to_data(np.array([0.5 * em, 0.9 * em])).tolist()
    return Text(x, y, elided(text, em, view.width - em), canvas.theme.ink, em, role="note")
