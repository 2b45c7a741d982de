"""Choosing which models have a pane, and how covariances are estimated."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QVBoxLayout

from pgm_explorer.gui.session import Session
from pgm_explorer.gui.widgets import Live, check_box
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene import edits


class ModelsPanel(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.boxes = {
            key: check_box(
                model.name,
                f"Show the pane of {model.name}: {model.assumption}",
                partial(self._show, key),
            )
            for key, model in MODELS.items()
        }
        self.unbiased = check_box(
            "Unbiased covariances",
            "Divide the scatter by Nₖ − 1 (pooled: N − K) instead of the maximum-likelihood Nₖ",
            lambda on: session.edit("Change estimator", lambda scene: replace(scene, unbiased=on)),
        )
        layout = QVBoxLayout(self)
        layout.setSpacing(2)
        for box in (*self.boxes.values(), self.unbiased):
            layout.addWidget(box)

    def refresh(self) -> None:
        for key, box in self.boxes.items():
            box.setChecked(key in self.session.scene.models)
        self.unbiased.setChecked(self.session.scene.unbiased)

    def _show(self, key: str, shown: bool) -> None:
        keys = {*self.session.scene.models, key} - (set() if shown else {key})
        self.session.edit("Change models", lambda scene: edits.set_models(scene, keys))
