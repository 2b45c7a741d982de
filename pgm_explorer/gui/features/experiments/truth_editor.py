"""Typing one class's true μ, Σ and π."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import MINUS
from pgm_explorer.gui.widgets.basic import described, plain_label
from pgm_explorer.gui.window.controls import Live
from pgm_explorer.gui.window.session import Session
from pgm_explorer.scene.edits.experiments import change_truth, set_true_prior, showing_truth
from pgm_explorer.scene.experiments.truth import true_model
from pgm_explorer.scene.state import Scene

# Each field's name and tip, and its row and column in the grid.
_FIELDS = (
    ("True mean of x", "The first entry of μ", 0, 1),
    ("True mean of y", "The second entry of μ", 1, 1),
    ("True variance of x", "The square of the standard deviation along x", 0, 3),
    ("True covariance", "Σ is symmetric, so its two covariances are one number", 0, 4),
    ("True covariance, mirrored", "Σ is symmetric, so its two covariances are one number", 1, 3),
    ("True variance of y", "The square of the standard deviation along y", 1, 4),
    ("True prior", "From 0 to 1, or a fraction such as 1/3. The others share the rest", 0, 6),
)
_COVARIANCE, _MIRROR, _PRIOR = 3, 4, 6


class TruthEditor(Live):
    """Numbers that are no Gaussian stay in their fields, since the next entry may mend them."""

    explained = Signal(str)  # why the typed numbers are not in force, or nothing

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._shown: list[tuple[str, float]] = []  # each field's rounded text and exact value
        self._fields: list[QLineEdit] = []
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(3)
        for name, tip, row, column in _FIELDS:
            field = described(QLineEdit(alignment=Qt.AlignmentFlag.AlignRight), name, tip)
            field.setFixedWidth(self.fontMetrics().horizontalAdvance("−0.00000") + 12)
            field.editingFinished.connect(self._commit)
            grid.addWidget(field, row, column, 2 if len(self._fields) == _PRIOR else 1, 1)
            self._fields.append(field)
        for text, column in (("μ =", 0), ("Σ =", 2), ("π =", 5)):
            label = plain_label(text)
            label.setIndent(10)
            grid.addWidget(label, 0, column, 2, 1)
        upper, lower = self._fields[_COVARIANCE], self._fields[_MIRROR]
        upper.textEdited.connect(lower.setText)
        lower.textEdited.connect(upper.setText)

    def watched(self) -> object:
        return self.session.active_class, true_model(self.session.scene)

    def refresh(self) -> None:
        label, model = self.session.active_class, true_model(self.session.scene)
        truth = self.session.scene.classes[label].truth
        if model is None or truth is None:
            self._shown = []
            return
        (xx, xy, yy), prior = truth.covariance, float(model.priors[label])
        means = [
            (_text(mean, variance**0.5), mean)
            for mean, variance in zip(truth.mean, (xx, yy), strict=True)
        ]
        self._shown = means + [(_text(value, value), value) for value in (xx, xy, xy, yy, prior)]
        for field, (text, _) in zip(self._fields, self._shown, strict=True):
            if field.text() != text:
                field.setText(text)
                field.setCursorPosition(0)
        self.explained.emit("")

    def _commit(self) -> None:
        # Fields that lose the focus as another class or scene arrives still hold the old one.
        if not self._shown or self.watched() != self._watched:
            return
        try:
            scene = self._typed(self.session.scene)
        except InputError as error:
            self.explained.emit(str(error))
            return
        self.explained.emit("")
        if scene != self.session.scene:
            self.session.edit("Set true Gaussian", lambda _: showing_truth(scene))
            self._follow()

    def _typed(self, scene: Scene) -> Scene:
        """A field that was left alone keeps the digits that it does not show."""
        x, y, xx, xy, _, yy, prior = (
            value if field.text() == text else _parsed(field.text())
            for field, (text, value) in zip(self._fields, self._shown, strict=True)
        )
        label = self.session.active_class
        scene = change_truth(scene, label, mean=(x, y), covariance=(xx, xy, yy))
        unchanged = prior == self._shown[_PRIOR][1]
        return scene if unchanged else set_true_prior(scene, label, prior)


def _text(value: float, scale: float) -> str:
    """Four digits, and more where they are needed to resolve a hundredth of `scale`."""
    digits = next((n for n in range(4, 17) if abs(value) <= abs(scale) * 10 ** (n - 3)), 17)
    return f"{value + 0.0:.{digits}g}".replace("-", MINUS)


def _parsed(text: str) -> float:
    top, slash, bottom = text.replace(MINUS, "-").replace(",", ".").partition("/")
    try:
        return float(top) / (float(bottom) if slash else 1)
    except (ValueError, ZeroDivisionError):
        raise InputError(f"“{text[:20]}” is not a number.") from None
