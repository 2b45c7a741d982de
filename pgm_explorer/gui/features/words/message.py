"""The message, its most probable class, λ and the pair of classes to compare."""

from bisect import bisect_left

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import isolated, listed, probability, require_unambiguous
from pgm_explorer.figures.words.drawing import chance, pair_names, short_name
from pgm_explorer.gui.controls.live import ClassPair, Live
from pgm_explorer.gui.controls.sliders import SceneSlider
from pgm_explorer.gui.features.words.controls import Actions, action_button, ready_model
from pgm_explorer.gui.features.words.editor import TintedEditor
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import described, literal_tip, plain_label
from pgm_explorer.gui.widgets.layouts import column, row
from pgm_explorer.models.words.multinomial import checked_smoothing
from pgm_explorer.scene.edits.words import set_words
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.words.explanation import Explanation, explain_message
from pgm_explorer.scene.words.model import WordModel, corpus_notes, pair_of, smoothing_of, word_rule

# Round values, about evenly spaced in their logarithms, and 0.
_ROUND = (1, 1.5, 2, 3, 4, 5, 7)
SMOOTHINGS = (0.0, *(float(f"{m}e{power}") for power in range(-3, 2) for m in _ROUND), 100.0)
_SMOOTHING_TIP = "λ is added to every word's count in every class. 0 is maximum likelihood"


class MessagePanel(Live):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__(session)
        self.editor = described(
            TintedEditor(session, "Type message", lambda s, text: set_words(s, message=text)),
            "Message",
            "The text to classify. Hover over a word to see its counts",
        )
        self.editor.setPlaceholderText("Type a message to classify")
        self.winner = described(plain_label(), "Verdict", "The most probable class")
        self.others = plain_label(muted=True)
        self.note = described(plain_label(wrap=True), "Explanation", "")
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)
        for label in (self.winner, self.others, self.note):
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._smoothing, self._pair = _SmoothingControls(session), _PairControls(session, actions)
        self._style: object = None
        parts = self.editor, self.winner, self.others, self.note, self._pair, self._smoothing
        self.setLayout(column(*parts, margins=(10, 10, 4, 8)))

    def refresh(self) -> None:
        session, scene, model = self.session, self.session.scene, ready_model(self.session)
        self.editor.present(scene.words.message, model, round(1.3 * session.canvas.text))
        self._smoothing.present(smoothing_of(scene))
        self._pair.present(scene)
        explanation = model and explain_message(session.analysis, model)
        winner, others = _result_lines(explanation, scene) if explanation else ("…", "")
        note = _note(explanation, model, scene) if explanation and model else ""
        self.winner.setText(winner)
        self.others.setText(others)
        self.note.setText(note)
        self.note.setToolTip(literal_tip(note))
        theme, winners = session.canvas.theme, explanation.winners if explanation else []
        colour = theme.strong(scene.classes)[winners[0]] if len(winners) == 1 else theme.ink
        plain = explanation and not explanation.caveat(scene.class_names)
        self._restyle(colour, theme.muted if plain else theme.ink, session.canvas.text)

    def _restyle(self, colour: str, note: str, size: int) -> None:
        """Give the labels the figures' text size, which grows for a presentation."""
        if (colour, note, size) == self._style:
            return
        self._style = colour, note, size
        self.setStyleSheet(f"QLabel {{ font-size: {size}px; }}")
        large = f"font-size: {round(1.7 * size)}px; font-weight: bold"
        self.winner.setStyleSheet(f"QLabel {{ color: {colour}; {large}; }}")
        self.note.setStyleSheet(f"QLabel {{ color: {note}; }}")
        self.note.ensurePolished()
        # The height is fixed, so that the slider stays under the pointer when the note grows.
        self.note.setFixedHeight(4 * self.note.fontMetrics().lineSpacing())


def _result_lines(explanation: Explanation, scene: Scene) -> tuple[str, str]:
    def shares(labels: list[int]) -> list[str]:
        texts = [chance(explanation.posterior[k], exact=explanation.is_settled(k)) for k in labels]
        return [f"{short_name(scene, k)}  {text}" for k, text in zip(labels, texts, strict=True)]

    if len(explanation.winners) > 1:
        return "A tie", "   ".join(shares(explanation.ranking[:3]))
    best, *others = shares(explanation.ranking[:3])
    return best, "   ".join(others)


def _note(explanation: Explanation, model: WordModel, scene: Scene) -> str:
    if caveat := explanation.caveat(scene.class_names):
        return caveat
    sentences = [
        "A word's tint shows how strongly it favours {} or {}.".format(*pair_names(scene, model))
    ]
    if (rule := word_rule(scene)).bias.any():
        label = rule.sides[bool(explanation.posterior[rule.sides[0]] < rule.threshold)]
        name = short_name(scene, label)
        sentences.insert(0, f"At the threshold of {probability(rule.threshold)}, {name} is chosen.")
    if explanation.ignored:
        ignored = listed([f"“{isolated(word[:20])}”" for word in explanation.ignored], 3)
        sentences.append(f"Ignored, as not in the vocabulary: {ignored}.")
    return " ".join([*sentences, *corpus_notes(model, scene)])


class _SmoothingControls(QWidget):
    """A slider over round values, and a field for any other."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, last = session, len(SMOOTHINGS) - 1
        self._slider = SceneSlider(
            session,
            "Change smoothing",
            lambda scene, step: set_words(scene, smoothing=SMOOTHINGS[round(step)]),
            (0, last),
            last,
        )
        described(self._slider, "Smoothing", _SMOOTHING_TIP)
        self._field = described(QLineEdit(), "Smoothing value", "Type any λ from 0 upward")
        self._field.setMaximumWidth(self.fontMetrics().averageCharWidth() * 9)
        self._field.editingFinished.connect(self._typed)
        caption = plain_label("Smoothing λ")
        self.setLayout(row(caption, (self._slider, 1), self._field))

    def present(self, smoothing: float) -> None:
        self._slider.present(bisect_left(SMOOTHINGS, smoothing))
        if not self._field.isModified():
            self._field.setText(f"{smoothing:g}")

    def _typed(self) -> None:
        if self._field.isModified():
            self._field.setModified(False)
            text = self._field.text()
            self._session.edit("Change smoothing", lambda s: set_words(s, smoothing=_parsed(text)))


def _parsed(text: str) -> float:
    require_unambiguous(text)
    try:
        return checked_smoothing(float(text.replace(",", ".")))
    except ValueError as error:
        raise InputError(f"λ must be a number from 0 upward, not “{text}”.") from error


class _PairControls(QWidget):
    """The pair of classes to compare. It shows only when more than two classes have documents."""

    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self._boxes = boxes = ClassPair(
            session, lambda pair: session.edit("Compare classes", lambda s: set_words(s, pair=pair))
        )
        best = action_button(actions["words-best-two"], "Best two")
        self.setLayout(row((boxes.first, 1), "against", (boxes.second, 1), best))

    def present(self, scene: Scene) -> None:
        filled = [k for k, info in enumerate(scene.classes) if info.documents]
        self.setVisible(len(filled) > 2)
        self._boxes.present(pair_of(scene), filled)
