"""A tab with a narrow column of controls beside one chart at a time."""

from pgm_explorer.gui.controls import PageList, Pages
from pgm_explorer.gui.figure_view import FigureView
from pgm_explorer.gui.layouts import TAB_MARGINS, beside, column
from pgm_explorer.gui.session import Session
from pgm_explorer.gui.study.views import look
from pgm_explorer.gui.widgets import Live


class ViewTab(Live):
    """`setting` is the field of `Study` that names the view. Subclasses fill `controls`."""

    def __init__(self, session: Session, views: Pages, setting: str, chart: FigureView) -> None:
        super().__init__(session)
        self.chart, self._setting = chart, setting
        self._views = PageList(views, lambda key: look(session, **{setting: key}))
        self.controls = column()
        self.controls.setSpacing(3)
        side = column(self._views, self.controls, None)
        side.setContentsMargins(*TAB_MARGINS)
        self.setLayout(beside(side, chart, 28))

    @property
    def view(self) -> str:
        return str(getattr(self.session.scene.study, self._setting))

    def refresh(self) -> None:
        self._views.present(self.view)
