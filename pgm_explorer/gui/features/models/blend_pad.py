"""The square on which the blend is chosen: pooling runs across it and shrinkage down."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen

from pgm_explorer.figures.theme import mix
from pgm_explorer.gui.controls.live import Live
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import contained, described

_CORNERS = {(0, 0): "QDA", (1, 0): "LDA", (0, 1): "Naive\nBayes", (1, 1): "Diag.\nLDA"}
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_DOT = 6  # the dot's radius; all lengths here are in pixels
_GAP = _DOT + 3
_SNAP = 5
_LARGEST_SIDE = 106


class BlendPad(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        described(
            self,
            "Blend pad",
            "Drag the dot, or use the arrow keys (with Shift for small steps). To the right, "
            "pooling mixes in the shared Σ. Downward, shrinkage removes the correlations.",
        )
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setMinimumWidth(
            _LARGEST_SIDE + 2 * (self.fontMetrics().horizontalAdvance("Bayes") + 2 * _GAP)
        )
        self.setFixedHeight(_LARGEST_SIDE + 2 * _GAP)
        self._dragging = False

    def watched(self) -> object:
        return self._blend, self.session.canvas.theme

    def refresh(self) -> None:
        self.setAccessibleDescription("pooling {:.2f}, shrinkage {:.2f}".format(*self._blend))
        self.update()

    def place(self, pooling: float, shrinkage: float) -> QPointF:
        """Return where the dot is drawn. At 0 and 1 it jumps across the snapping margin."""
        square = self._square
        scale = square.width() - 2 * _SNAP
        x, y = (v * scale + _SNAP * ((v > 0) + (v == 1)) for v in (pooling, shrinkage))
        return square.topLeft() + QPointF(x, y)

    @contained()
    def paintEvent(self, event: QPaintEvent) -> None:
        theme, square, blend = self.session.canvas.theme, self._square, self._blend
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(theme.accent if self.hasFocus() else theme.muted))
        painter.setBrush(QColor(theme.background))
        painter.drawRect(square)
        painter.setPen(QColor(mix(theme.faint, theme.accent, 0.2)))
        painter.drawLine(self.place(blend[0], 0), self.place(blend[0], 1))
        painter.drawLine(self.place(0, blend[1]), self.place(1, blend[1]))

        flag, beside = Qt.AlignmentFlag, square.adjusted(0, -_DOT, 0, _DOT)
        for (across, down), name in _CORNERS.items():
            shift = (square.width() + _GAP) * (1 if across else -1)
            align = flag.AlignLeft if across else flag.AlignRight
            align |= flag.AlignBottom if down else flag.AlignTop
            painter.setPen(QColor(theme.accent if (across, down) == blend else theme.ink))
            painter.drawText(beside.translated(shift, 0), align, name)

        painter.setPen(QPen(QColor(theme.background), 1.5))
        painter.setBrush(QColor(theme.accent))
        painter.drawEllipse(self.place(*blend), _DOT, _DOT)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.session.history.end_gesture()
            self._dragging = True
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragging:
            # The scale starts inside the edges, so the dot snaps to them and every value can be
            # reached.
            inner = self._square.adjusted(_SNAP, _SNAP, -_SNAP, -_SNAP)
            share = (event.position() - inner.topLeft()) / inner.width()
            self._set(share.x(), share.y())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._dragging = False
            self.session.history.end_gesture()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._dragging:
            self._dragging = False
            self.session.abandon(self)
        elif event.key() in _ARROWS:
            size = 0.01 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 0.1
            (pooling, shrinkage), (across, down) = self._blend, _ARROWS[Qt.Key(event.key())]
            self._set(pooling + across * size, shrinkage + down * size)
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._dragging = False
        super().focusOutEvent(event)

    @property
    def _blend(self) -> tuple[float, float]:
        options = self.session.scene.options
        return _share(options.pooling), _share(options.shrinkage)

    @property
    def _square(self) -> QRectF:
        margin = self.fontMetrics().horizontalAdvance("Bayes") + _GAP
        side = min(self.width() - 2 * margin, _LARGEST_SIDE)
        return QRectF(
            (self.width() - side) // 2 + 0.5, _GAP + (_LARGEST_SIDE - side) // 2 - 0.5, side, side
        )

    def _set(self, pooling: float, shrinkage: float) -> None:
        pooling, shrinkage = _share(pooling), _share(shrinkage)
        self.session.edit(
            "Change blend", lambda s: s.with_options(pooling=pooling, shrinkage=shrinkage), self
        )


def _share(value: float) -> float:
    """Clip to [0, 1] and round to hundredths, so that the numbers shown are the numbers used."""
    return round(min(1.0, max(0.0, value)), 2)
