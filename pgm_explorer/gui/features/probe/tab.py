"""The Probe tab. A hovering probe is not stored in the scene, so it invalidates no results."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Chart
from pgm_explorer.figures.probe.factors import factor_chart
from pgm_explorer.figures.probe.rule import bayes_rule
from pgm_explorer.figures.probe.slice import slice_chart
from pgm_explorer.gui.controls.figure_view import FigureView
from pgm_explorer.gui.controls.live import ColumnsButton, model_box
from pgm_explorer.gui.features.probe.actions import (
    PIN_TIP,
    PROBE_PAGES,
    RESET_SLICE_TIP,
    probe_pages,
    slice_through_means,
    toggle_pin,
)
from pgm_explorer.gui.features.probe.crosshairs import Crosshairs
from pgm_explorer.gui.features.probe.values import ValuePickers
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import described, fill, tool_button
from pgm_explorer.gui.window.chart_tab import ChartTab
from pgm_explorer.gui.window.tools import Pointer
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.probe import pin_probe, typed_position
from pgm_explorer.scene.readouts.probe import (
    drawn_slice,
    pinned_probe,
    position_text,
    probe_position,
    snapped,
)


class ProbeTab(ChartTab):
    def __init__(self, session: Session, panes: FigureView) -> None:
        chart = FigureView(session, self._chart, "Probe chart")
        super().__init__(session, PROBE_PAGES, "probe", chart)
        self.crosshairs = Crosshairs(panes)
        self._pointer: Pointer | None = None
        self.model = model_box(session, "Probed model")
        self.place = described(
            QLineEdit(),
            "Probe position",
            "Type two numbers to pin it there. Type ? for one of them to marginalise it",
        )
        self.place.editingFinished.connect(self._pin_as_typed)
        self.pin = tool_button("", "Pin probe", PIN_TIP, lambda: toggle_pin(session))
        self.reset = tool_button(
            "Through the means",
            "Reset slice",
            RESET_SLICE_TIP,
            lambda: slice_through_means(session),
        )
        self.columns, self.values = ColumnsButton(session), ValuePickers(session)
        self.body.insertWidget(1, self.values)
        for widget in (self.model, self.place, self.pin, self.reset, self.columns):
            widget.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            self.controls.addWidget(widget)
        # A burst of mouse moves makes one redraw.
        self._hover_timer = QTimer(self, singleShot=True, interval=0)
        self._hover_timer.timeout.connect(self._follow_pointer)
        session.hovered.connect(self._hover)
        session.changed.connect(self._place_crosshairs)
        panes.sigDeviceRangeChanged.connect(self._panes_resized, Qt.ConnectionType.QueuedConnection)

    @property
    def page(self) -> str:
        pages = probe_pages(self.session.scene)
        return super().page if super().page in pages else pages[0]

    def watched(self) -> object:
        scene = self.session.scene
        return (
            self.page,
            scene.probe,
            (scene.view.pinned, scene.view.blank),
            scene.models,
            scene.view.selected,
            scene.axes,
            probe_pages(scene),
        )

    def refresh(self) -> None:
        super().refresh()
        scene, pinned = self.session.scene, pinned_probe(self.session.scene)
        self.pages.offer(probe_pages(scene))
        self.model.setVisible(self.page != "factors")
        self.columns.setVisible(self.page == "factors")
        self.values.setVisible(self.page == "factors")
        self._show_model()
        self.place.setText("" if pinned is None else position_text(pinned, scene))
        self.place.setPlaceholderText(
            f"hover, or type {'x' if scene.axes.one_feature else 'x₁, x₂'}"
        )
        self.place.setCursorPosition(0)
        self.pin.setText("Pin" if pinned is None else "Unpin")
        self.place.setVisible(self.page == "rule")
        self.pin.setVisible(self.page == "rule")
        self.reset.setVisible(self.page == "slice")
        self.reset.setEnabled(drawn_slice(scene) is not None)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.session.redraw()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.window().isVisible():
            self.session.redraw()

    @property
    def _follows_pointer(self) -> bool:
        return self.isVisible() and self.page == "rule" and pinned_probe(self.session.scene) is None

    def _hovered(self) -> tuple[Floats, str] | None:
        pointer = self._pointer
        if pointer and self._follows_pointer and pointer.model in self.session.scene.models:
            return snapped(pointer.position, self.session.scene), pointer.model
        return None

    def _chart(self, analysis: Analysis, canvas: Canvas) -> Chart:
        if self.page != "rule":
            return (slice_chart if self.page == "slice" else factor_chart)(analysis, canvas)
        return bayes_rule(analysis, canvas, *(self._hovered() or (None, None)))

    def _hover(self, pointer: Pointer | None) -> None:
        moved, self._pointer = pointer is not self._pointer, pointer
        if moved and self._follows_pointer:
            self._hover_timer.start()

    def _follow_pointer(self) -> None:
        self.chart.refresh()
        self._show_model()
        self._place_crosshairs()

    def _show_model(self) -> None:
        scene, hovered = self.session.scene, self._hovered()
        names = [MODELS[key].name for key in scene.models]
        fill(self.model, names, scene.models.index(hovered[1] if hovered else scene.view.selected))

    def _panes_resized(self, *_: object) -> None:
        self._place_crosshairs()

    def _place_crosshairs(self) -> None:
        position: Floats | None = None
        if self._follows_pointer and len(self.session.analysis.present):
            hovered = self._hovered()
            position = hovered[0] if hovered else probe_position(self.session.analysis)
        self.crosshairs.place(position)

    def _pin_as_typed(self) -> None:
        text, changed = self.place.text(), self.place.isModified()
        self.place.setModified(False)
        if changed and text.strip():
            self.session.edit(
                "Pin probe",
                lambda scene: pin_probe(
                    scene, typed_position(text, len(scene.plane.feature_names))
                ),
            )
        self.refresh()
