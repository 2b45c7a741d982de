"""The side section that chooses the model of words, and its stop words."""

from pgm_explorer.gui.controls.live import Live
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import ComboBox, TextField, tool_button
from pgm_explorer.gui.widgets.layouts import column, row
from pgm_explorer.scene.edits.words import set_words

_ENGLISH = """
about after all also am an and any are as at be because been before being both but by can could did
do does each for from had has have he her here him his how if in into is it its me more most my no
nor not of off on once only or other our out over own she should so some such than that the their
them then there these they this those through to too under until up very was we were what when
where which while who why will with would you your
"""


class WordModelPanel(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._kind = ComboBox(
            "Word model",
            "Multinomial counts each word. Bernoulli asks whether it is there or not",
            lambda index: self._change("Change model", bernoulli=bool(index)),
        )
        self._kind.addItems(["Multinomial", "Bernoulli"])
        self._words = TextField(
            "Stop words",
            "Words to leave out of the vocabulary",
            self._set_stop_words,
            numeric=False,
        )
        self._words.setPlaceholderText("none")
        self._english = tool_button(
            "",
            "English stop words",
            "Leave out the commonest English words, or bring them back",
            self._toggle_english,
        )
        self.setLayout(
            column(self._kind, row("Stop words", None, self._english), self._words, spacing=3)
        )

    def watched(self) -> object:
        return self.session.scene.words.bernoulli, self.session.scene.words.stop_words

    def refresh(self) -> None:
        self._kind.setCurrentIndex(self.session.scene.words.bernoulli)
        self._words.present(self.session.scene.words.stop_words)
        self._english.setText("Drop English" if self._has_english() else "Add English")

    def _has_english(self) -> bool:
        return {*_ENGLISH.split()} <= {*self.session.scene.words.stop_words.split()}

    def _toggle_english(self) -> None:
        current, english = self.session.scene.words.stop_words.split(), _ENGLISH.split()
        others = [word for word in current if word not in english]
        self._set_stop_words(" ".join(others if self._has_english() else others + english))

    def _set_stop_words(self, text: str) -> None:
        self._change("Change stop words", stop_words=text.strip())

    def _change(self, step: str, **changes: object) -> None:
        self.session.edit(step, lambda scene: set_words(scene, **changes))
