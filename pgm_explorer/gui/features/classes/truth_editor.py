"""Typing the active class's true μ, Σ and π."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLineEdit, QSizePolicy

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import MINUS, require_unambiguous, typed_number
from pgm_explorer.gui.controls.live import Live
from pgm_explorer.gui.state.sampling import draw_points
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import described, plain_label, push_button
from pgm_explorer.models.exact import fraction_of
from pgm_explorer.scene.edits.experiments import change_truth, set_true_prior, showing_truth
from pgm_explorer.scene.pipeline.truth import true_model
from pgm_explorer.scene.state import Scene

# Each field's name and tip, and its row and column in the grid.
_FIELDS = (
    ("True mean of x", "The first entry of μ", 0, 1),
    ("True mean of y", "The second entry of μ", 1, 1),
    ("True variance of x", "The square of the standard deviation along x", 0, 3),
    ("True covariance", "Σ is symmetric, so its two covariances are one number", 0, 4),
    ("True covariance, mirrored", "Σ is symmetric, so its two covariances are one number", 1, 3),
    ("True variance of y", "The square of the standard deviation along y", 1, 4),
    ("True prior", "From 0 to 1, or a fraction such as 1/3. The others share the rest", 2, 1),
)
_COVARIANCE, _MIRROR, _PRIOR = 3, 4, 6


class TruthEditor(Live):
    """Fields for μ, Σ and π. Invalid numbers stay in them, since the next entry may fix them."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._shown: list[tuple[str, float]] = []  # each field's rounded text and exact value
        self._fields: list[QLineEdit] = []
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(3)
        for name, tip, row, column in _FIELDS:
            field = described(QLineEdit(alignment=Qt.AlignmentFlag.AlignRight), name, tip)
            field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            grid.setColumnStretch(column, 1)
            field.editingFinished.connect(self._commit)
            grid.addWidget(field, row, column)
            self._fields.append(field)
        self._sigma, self._prior = plain_label(), plain_label()
        grid.addWidget(plain_label("μ"), 0, 0, 2, 1)
        grid.addWidget(self._sigma, 0, 2, 2, 1)
        grid.addWidget(self._prior, 2, 0)
        tip = "Draw points from these Gaussians, to compare the fit with the truth"
        self._draw = push_button(
            "Draw a sample",
            tip,
            lambda: draw_points(session, another=bool(session.scene.points.count)),
        )
        self._draw.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        grid.addWidget(self._draw, 2, 2, 1, 3)
        upper, lower = self._fields[_COVARIANCE], self._fields[_MIRROR]
        upper.textEdited.connect(lower.setText)
        lower.textEdited.connect(upper.setText)

    def watched(self) -> object:
        scene = self.session.scene
        return self.session.active_class, true_model(scene.study), scene.priors_as_p

    def refresh(self) -> None:
        label, model = self.session.active_class, true_model(self.session.scene.study)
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
        one_feature = self.session.scene.axes.one_feature
        self._prior.setText(self.session.scene.prior_symbol[0])
        self._sigma.setText(" σ²" if one_feature else " Σ")
        for index in (1, _COVARIANCE, _MIRROR, 5):
            self._fields[index].setVisible(not one_feature)

    def _commit(self) -> None:
        # A field that loses the focus when the class or scene changes still holds the old value.
        if not self._shown or self.watched() != self._watched:
            return
        for field in self._fields:
            field.setModified(False)  # or every later command would retry a refused entry, and stop
        try:
            scene = self._typed(self.session.scene)
        except InputError as error:
            self.session.refuse(str(error))
            return
        self.session.say()
        if scene != self.session.scene:
            self.session.edit("Set true Gaussian", lambda _: showing_truth(scene))
            self._follow()

    def _typed(self, scene: Scene) -> Scene:
        """Apply the typed values. An untouched field keeps the digits that it does not show."""
        x, y, xx, xy, _, yy, prior = (
            value if field.text() == text else _parsed(field.text())
            for field, (text, value) in zip(self._fields, self._shown, strict=True)
        )
        label = self.session.active_class
        scene = change_truth(scene, label, mean=(x, y), covariance=(xx, xy, yy))
        unchanged = prior == self._shown[_PRIOR][1]
        return scene if unchanged else set_true_prior(scene, label, prior)


def _text(value: float, scale: float) -> str:
    """Format with four digits, or more if they are needed to resolve a hundredth of `scale`."""
    if 2 < (exact := fraction_of(value)).denominator < 100 and 100 % exact.denominator:
        return str(exact).replace("-", MINUS)
    digits = next((n for n in range(4, 17) if abs(value) <= abs(scale) * 10 ** (n - 3)), 17)
    text = f"{value + 0.0:.{digits}g}"
    if "e" in text:  # a narrow field would hide the exponent
        short = np.format_float_scientific(value, digits - 2, trim="-", exp_digits=1)
        text = f"{float(text):.0f}" if 1 < abs(float(text)) < 1e6 else short.replace("+", "")
    return text.replace("-", MINUS)


def _parsed(text: str) -> float:
    require_unambiguous(text)
    if (value := typed_number(text)) is None:
        raise InputError(f"“{text[:20]}” is not a number.")
    return value
