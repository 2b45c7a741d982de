"""The captions of live panes, with blanks that the page fills after each edit."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pgm_explorer.export.live import live_models
from pgm_explorer.export.web.study import parameter_counts
from pgm_explorer.figures.chart import Chart, Panel
from pgm_explorer.figures.panes.captions import priors_statement, short_accuracy
from pgm_explorer.figures.panes.chart import is_compared, overlay_phrases
from pgm_explorer.figures.panes.layers.line import display_origin, equation_phrases
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis

Piece = str | tuple[str, str]  # text, or a model's key and the name of one of its numbers

# A blank is a run of one character from Unicode's private area, each about as wide as a digit.
# The slide's own layout then leaves it room, and never breaks a line inside it.
_FIRST_BLANK = 0xE000
_NO_BREAK = "\u00a0"
_BLANK = re.compile(r"(([\ue000-\ue0ff])\2*)")


class LiveCaptions:
    """Rewrites the captions of a slide's panes, and finds their blanks in the laid-out text."""

    def __init__(self, analysis: Analysis) -> None:
        """Take the analysis of the last step."""
        self._analysis, self._keys = analysis, live_models(analysis)
        self._blanks: dict[str, tuple[str, str]] = {}
        self._words: set[str] = set()

    def rewritten(self, chart: Chart, shows_results: bool) -> Chart:
        analysis, scene = self._analysis, self._analysis.scene
        panels, remarks = list(chart.panels), chart.remarks
        if scene.slide.captions and is_compared(scene):
            panels = [replace(panels[0], captions=self._compared(panels[0]))]
        elif scene.slide.captions:
            panels = [
                self._captioned(panel, key) if key in self._keys else panel
                for panel, key in zip(panels, scene.panes, strict=True)
            ]
            if len(panels) > 1:  # an equation is too long for the caption of one of several panes
                lines = ((MODELS[key].name, self._equation(key)) for key in self._keys)
                equations = [_remark(name, phrases) for name, phrases in lines if phrases]
                remarks = (*self._kept(equations), *remarks)
        if not shows_results:
            panels, remarks = [_blanked(panel) for panel in panels], ()
        # The controls under the slide show the priors as they change.
        footer = chart.footer.replace(priors_statement(analysis), "").strip()
        return replace(chart, panels=panels, remarks=remarks, footer=footer)

    def pieces(self, line: str) -> list[Piece] | None:
        """Split a line at its blanks, or return None if it holds only for the original points."""
        parts = _BLANK.split(line.replace(_NO_BREAK, " "))
        texts, blanks = parts[::3], parts[2::3]
        if not (self._words >= set(_words_of(line)) and set(blanks) <= self._blanks.keys()):
            return None
        pieces: list[Piece] = [texts[0]]
        for blank, text in zip(blanks, texts[1:], strict=True):
            pieces += [self._blanks[blank], text]
        return [piece for piece in pieces if piece]

    def _captioned(self, panel: Panel, key: str) -> Panel:
        analysis, options = self._analysis, self._analysis.scene.options
        accuracy = self._blank(key, "accuracy", 7 if analysis.sampled else 6)  # for a leading ≈
        summary, details = [f"training accuracy {accuracy}"], []
        if analysis.rule.reject:
            summary.append(f"{self._blank(key, 'rejected')} rejected")
        if count := parameter_counts(analysis, key)[-1]:
            summary.insert(0, f"{self._blank(key, 'parameters', len(str(count)))} parameters")
        else:
            details = [f"pooling {options.pooling:.2f}", f"shrinkage {options.shrinkage:.2f}"]
        equation = self._equation(key) if len(analysis.scene.panes) == 1 else ()
        lines = self._kept(summary), overlay_phrases(analysis, key), self._kept(details), equation
        (short,) = self._kept([short_accuracy(analysis, accuracy)])
        abbreviations = ((f"training accuracy {accuracy}", short),)
        return replace(panel, captions=tuple(filter(None, lines)), abbreviations=abbreviations)

    def _compared(self, panel: Panel) -> tuple[tuple[str, ...], ...]:
        first, *rest = (f"{MODELS[key].name} {self._blank(key, 'accuracy')}" for key in self._keys)
        accuracies, *true_errors = panel.captions or [()]
        others = [
            phrase.rpartition(": ")[2]
            for key, phrase in zip(self._analysis.scene.panes, accuracies, strict=False)
            if key not in self._keys
        ]
        lines = self._kept([f"training accuracy: {first}", *rest]), tuple(others), *true_errors
        return tuple(filter(None, lines))

    def _equation(self, key: str) -> tuple[str, ...]:
        """Write a linear model's equation, unless more than two classes have points."""
        analysis, scene = self._analysis, self._analysis.scene
        pooling, _ = MODELS[key].blend(scene.options) or (1, 0)
        if pooling < 1 or len(analysis.present) > 2 or not scene.layers.boundary:
            return ()
        w1, w2, w0 = (self._blank(key, name) for name in ("w1", "w2", "w0"))
        level = self._blank(key, "level", 1 if analysis.rule.threshold == 0.5 else 6)
        return self._kept(equation_phrases([w1, w2], w0, level, display_origin(analysis)))

    def _blank(self, key: str, quantity: str, width: int = 6) -> str:
        characters = {blank: character for character, blank in self._blanks.items()}
        character = characters.get((key, quantity), chr(_FIRST_BLANK + len(characters)))
        self._blanks[character] = key, quantity
        return character * width

    def _kept(self, phrases: Sequence[str]) -> tuple[str, ...]:
        """Record the words of phrases that stay true through an edit."""
        self._words.update(_words_of(" ".join(phrases)))
        return tuple(phrases)


def _remark(name: str, phrases: Sequence[str]) -> str:
    return f"{name}: {', '.join(phrase.replace(' ', _NO_BREAK) for phrase in phrases)}"


def _words_of(text: str) -> list[str]:
    return re.findall(r"[\w.]+", text)


def _blanked(panel: Panel) -> Panel:
    return replace(panel, captions=tuple(("",) * len(line) for line in panel.captions))
