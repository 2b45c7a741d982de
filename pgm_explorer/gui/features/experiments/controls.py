"""Controls that the experiments' pages share."""

from pgm_explorer.gui.controls.live import NumberBox
from pgm_explorer.gui.state.session import Session
from pgm_explorer.scene.edits.experiments import configure
from pgm_explorer.scene.settings import LIMITS
from pgm_explorer.scene.state import Scene

SIDE_WIDTH = 32  # of the controls beside a chart, in characters


class SettingBox(NumberBox):
    """A spin box for one of the integer settings in `Experiment`."""

    def __init__(self, session: Session, setting: str, name: str, tip: str) -> None:
        def change(scene: Scene, value: int) -> Scene:
            return configure(scene, **{setting: value})

        super().__init__(session, name, tip, f"Set {name}", change, LIMITS[setting])
        self._session, self._setting = session, setting
        if "seed" not in setting:
            self.setStepType(self.StepType.AdaptiveDecimalStepType)

    def refresh(self) -> None:
        self.present(self._session.scene.experiment.limited(self._setting))
