"""A tab with a narrow column of controls beside one chart at a time."""

from functools import partial

from pgm_explorer.gui.controls.figure_view import FigureView
from pgm_explorer.gui.controls.live import Live
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.layouts import TAB_MARGINS, beside, column
from pgm_explorer.gui.widgets.page_list import PageList, Pages
from pgm_explorer.gui.window.shell import MainWindow


class ChartTab(Live):
    """A tab with several pages. Subclasses add their widgets to `controls`.

    `setting` is the field of `Tabs` that holds the open page.
    """

    def __init__(
        self, session: Session, pages: Pages, setting: str, chart: FigureView, characters: int = 28
    ) -> None:
        super().__init__(session)
        self.chart, self._setting = chart, setting
        self.pages = PageList(pages, lambda key: session.set_tab(**{setting: key}))
        self.controls = column(spacing=3)
        side = column(self.pages, self.controls, None, margins=TAB_MARGINS)
        self.body = beside(side, chart, characters)
        self.setLayout(self.body)

    @property
    def page(self) -> str:
        return str(getattr(self.session.scene.view.tabs, self._setting))

    def refresh(self) -> None:
        self.pages.present(self.page)


def add_page_commands(window: MainWindow, tab: str, setting: str, pages: Pages) -> None:
    """Add a menu entry for each page of a `ChartTab`."""

    def show(key: str) -> None:
        window.session.set_tab(**{setting: key})
        window.show_tab(tab)

    menu = window.commands.group(f"Models/{tab}", 30, window.shows_points)
    for key, (name, tip) in pages.items():
        menu.add(f"view-{key}", name, tip, partial(show, key))
