"""A column of sections that fold."""

from bisect import bisect
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import flat, plain_label, tool_button
from pgm_explorer.gui.widgets.layouts import column, row

_MARGIN = 8  # the scroll bar fills the right margin
_SCROLL_BAR_STYLE = f"""
QScrollBar {{ width: {_MARGIN}px; background: transparent; }}
QScrollBar::handle {{
    min-height: 24px; margin: 2px 1px; border-radius: 3px; background: rgba(128, 128, 128, 55%);
}}
QScrollBar::add-line, QScrollBar::sub-line {{ height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
"""


class Section(QWidget):
    """A heading that folds its body. While it is folded, `summary` may say what is hidden."""

    def __init__(
        self,
        title: str,
        body: QWidget,
        corner: QWidget | None = None,
        summary: Callable[[], str] = str,
    ) -> None:
        super().__init__()
        self.setObjectName(f"section-{title.lower().replace(' ', '-')}")
        self._title, self._body, self._corner, self._summary = title, body, corner, summary
        self._heading = tool_button(
            title, title, f"Fold or unfold {title}", lambda: self.fold(not self.folded)
        )
        flat(self._heading).setObjectName("heading")
        self._summary_label = plain_label(muted=True, wrap=True)
        self._summary_label.setContentsMargins(14, 0, 0, 0)
        top = row(self._heading, None, *filter(None, [corner]), spacing=1)
        self.setLayout(column(top, self._summary_label, body, spacing=1))
        if inner := body.layout():
            inner.setContentsMargins(4, 0, 0, 0)
        self.fold(False)

    @property
    def folded(self) -> bool:
        return self._body.isHidden()

    def fold(self, folded: bool) -> None:
        self._body.setHidden(folded)
        if self._corner:
            self._corner.setHidden(folded)
        self._heading.setText(f"{'▸' if folded else '▾'} {self._title}")
        self.summarise()

    def summarise(self) -> None:
        text = self._summary() if self.folded else ""
        self._summary_label.setText(text)
        self._summary_label.setVisible(bool(text))


class SidePanel(QScrollArea):
    def __init__(self, session: Session) -> None:
        super().__init__(widgetResizable=True)
        self.setMinimumWidth(200)
        self.setAccessibleName("Side panel")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # The scroll bar always has its space, so nothing moves when the sections outgrow the
        # window.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        bar = self.verticalScrollBar()
        bar.rangeChanged.connect(self._style_scroll_bar)
        self._style_scroll_bar()
        self.sections: list[Section] = []
        self._orders: list[int] = []
        self._conditions: list[tuple[Section, Callable[[], bool]]] = []
        content = QWidget()
        self._layout = column(None, spacing=8, margins=(_MARGIN, 4, 0, 4))
        content.setLayout(self._layout)
        self.setWidget(content)
        session.changed.connect(self._refresh)

    def add_section(
        self,
        title: str,
        body: QWidget,
        order: int,
        corner: QWidget | None = None,
        shown: Callable[[], bool] = lambda: True,
        summary: Callable[[], str] = str,
    ) -> Section:
        section, index = Section(title, body, corner, summary), bisect(self._orders, order)
        self.sections.append(section)
        self._orders.insert(index, order)
        self._layout.insertWidget(index, section)
        self._conditions.append((section, shown))
        section.setVisible(shown())
        return section

    def reveal(self, section: Section) -> None:
        self.show()
        section.fold(False)
        self.ensureWidgetVisible(section)

    def _style_scroll_bar(self, *_: int) -> None:
        bar = self.verticalScrollBar()
        sheet = (
            _SCROLL_BAR_STYLE
            if bar.maximum()
            else _SCROLL_BAR_STYLE + "QScrollBar::handle { background: none; }"
        )
        if sheet != bar.styleSheet():
            bar.setStyleSheet(sheet)

    def _refresh(self) -> None:
        for section, shown in self._conditions:
            if section.isHidden() == shown():
                section.setVisible(shown())
            section.summarise()
