"""The controls of Sample."""

from pgm_explorer.gui.controls.live import Live
from pgm_explorer.gui.features.experiments.actions import draw_sample, keep_as_data
from pgm_explorer.gui.features.experiments.controls import SettingBox
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import plain_label, push_button
from pgm_explorer.gui.widgets.layouts import column, row
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.experiments.samples import why_no_sample

_HOW = (
    "A ghost is a point drawn from the fitted model: first a class from π, then a point from "
    "that class's Gaussian. Where the ghosts and the real points differ, the model is wrong."
)


class SamplePage(Live):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._count = SettingBox(
            session, "model_samples", "Number of ghosts", "How many points to draw"
        )
        self._seed = SettingBox(session, "seed", "Seed", "The same seed gives the same ghosts")
        self._again = push_button(
            "Sample again", "Draw again with the next seed (G)", lambda: draw_sample(session)
        )
        self._keep = push_button(
            "",
            "Add the ghosts in the selected pane to the real points. M selects the next pane",
            lambda: keep_as_data(session),
            "Keep ghosts as data",
        )
        self._lesson = plain_label(wrap=True)
        controls = row("Ghosts", self._count, "Seed", self._seed, self._again, self._keep, None)
        how = plain_label(_HOW, muted=True, wrap=True)
        self.setLayout(column(controls, how, self._lesson, None))

    def watched(self) -> object:
        scene, present = self.session.scene, self.session.analysis.present
        return scene.experiment, scene.view.selected, scene.panes, len(present)

    def refresh(self) -> None:
        analysis, scene = self.session.analysis, self.session.scene
        self._count.refresh()
        self._seed.refresh()
        self._again.setEnabled(any(not why_no_sample(analysis, key) for key in scene.panes))
        self._keep.setEnabled(not why_no_sample(analysis, scene.view.selected))
        self._keep.setText(f"Keep the {MODELS[scene.view.selected].name} ghosts as data")
        lessons = (why_no_sample(analysis, key) or MODELS[key].sample_lesson for key in scene.panes)
        self._lesson.setText("\n".join(dict.fromkeys(filter(None, lessons))))
