"""The tabs under the plots. They stay folded, as a row of buttons, until one is wanted."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QStackedWidget, QToolButton, QWidget

from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import Lazy, flat, tool_button
from pgm_explorer.gui.widgets.layouts import row


@dataclass(frozen=True)
class Tab:
    key: str  # of the command that shows it
    title: str
    tip: str
    build: Callable[[], QWidget]  # it is called when the tab is first shown
    workspace: str = "points"
    turn: Callable[[int], None] | None = None  # turns to the next (1) or previous (-1) page


class TabDrawer(QStackedWidget):
    """The tabs' pages, which are hidden while folded. `bar` holds the buttons.

    The bar lies under the pages, so a button stays under the pointer when its page opens.
    """

    opened = Signal(object)  # the Tab

    def __init__(self, session: Session, focus_plots: Callable[[], None]) -> None:
        super().__init__()
        self._session, self._focus_plots = session, focus_plots
        self._tabs: list[Tab] = []
        self._buttons: dict[Tab, QToolButton] = {}
        self._workspace = session.scene.view.workspace
        self._selected: dict[str, Tab] = {}  # by workspace
        # Documents are typed and read in a tab, so that workspace starts with it open.
        self._unfolded = {"points": False, "words": True}
        self._suspended = self._is_suspended()
        self.setAccessibleName("Details")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(120)
        self._row = row(None, spacing=0, margins=(4, 0, 4, 0))
        self.bar = QFrame()
        self.bar.setObjectName("tab-bar")
        self.bar.setLayout(self._row)
        self.bar.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        session.changed.connect(self._follow)

    def add(self, tab: Tab, place: int | None = None) -> None:
        place = len(self._tabs) if place is None else place
        self._tabs.insert(place, tab)
        self.insertWidget(place, Lazy(tab.build))
        tip = f"{tab.tip}. Click again to fold it away"
        button = self._buttons[tab] = tool_button(
            tab.title, tab.title, tip, partial(self._toggle, tab)
        )
        button.setCheckable(True)
        self._row.insertWidget(place, flat(button))

    def complete(self) -> None:
        """Call this once every tab has been added."""
        self.setVisible(self._unfolded[self._workspace])
        self._present()

    def tabs(self, workspace: str) -> list[Tab]:
        return [tab for tab in self._tabs if tab.workspace == workspace]

    @property
    def shown(self) -> Tab | None:
        return self._tabs[self.currentIndex()] if self.isVisible() else None

    def select(self, tab: Tab) -> None:
        """Make this its workspace's current tab, without unfolding the drawer."""
        if self._selected.get(tab.workspace) != tab:
            self._selected[tab.workspace] = tab
            self._present()

    def open(self, tab: Tab) -> None:
        self._follow()
        self.select(tab)
        self.show()
        self.opened.emit(tab)
        self._session.redraw()

    def setVisible(self, visible: bool) -> None:
        if not visible:
            self._return_focus()
        super().setVisible(visible)
        if not self._is_suspended():
            self._unfolded[self._workspace] = visible
        self._mark_buttons()

    def _toggle(self, tab: Tab) -> None:
        if self.shown == tab:
            self.hide()
            self._session.redraw()
        else:
            self.open(tab)

    def _follow(self) -> None:
        """Show the current workspace's tabs, folded as they were left, except while presenting."""
        self.bar.setDisabled(self._session.scene.is_text)
        if self._session.scene.is_text:
            self.hide()
        state = self._session.scene.view.workspace, self._is_suspended()
        if state == (self._workspace, self._suspended):
            return
        self._workspace, self._suspended = state
        unfolded = self._unfolded[self._workspace]
        if not (self._suspended or unfolded):
            self.hide()  # first, so that a tab which stays folded is not built
        self._present()
        if unfolded and not self._suspended:
            self.show()

    def _is_suspended(self) -> bool:
        """Return whether folding is temporary, as it is while presenting or on a slide of text."""
        return self._session.scratch or self._session.scene.is_text

    def _present(self) -> None:
        tab = self._selected.get(self._workspace) or self.tabs(self._workspace)[0]
        if self.currentIndex() != self._tabs.index(tab):
            self._return_focus()
            self.setCurrentIndex(self._tabs.index(tab))
        self._mark_buttons()

    def _return_focus(self) -> None:
        """Give the focus to the plots. Qt would pick some field, which would take the shortcuts."""
        if (focus := self.window().focusWidget()) and self.isAncestorOf(focus):
            self._focus_plots()

    def _mark_buttons(self) -> None:
        for index, tab in enumerate(self._tabs):
            self._buttons[tab].setVisible(tab.workspace == self._workspace)
            self._buttons[tab].setChecked(index == self.currentIndex() and not self.isHidden())
