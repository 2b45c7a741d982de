"""Controls that are made from the table of model options."""

from PySide6.QtCore import Qt

from pgm_explorer.base.formatting import typed_number
from pgm_explorer.gui.controls.live import Live
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import TextField
from pgm_explorer.gui.widgets.layouts import row
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.options import OPTIONS, Option
from pgm_explorer.scene.state import Scene


class OptionField(Live):
    """A labelled field for an option that is a number."""

    def __init__(self, session: Session, option: Option) -> None:
        super().__init__(session)
        self._option = option
        self._field = TextField(
            option.label, option.about, lambda text: set_option(session, option, typed_number(text))
        )
        self._field.setFixedWidth(self.fontMetrics().averageCharWidth() * 9)
        self.setLayout(row(option.label, None, self._field, margins=(24, 2, 10, 2)))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFocusProxy(self._field)

    def refresh(self) -> None:
        self._field.present(f"{getattr(self.session.scene.options, self._option.name):g}")


def options_of(scene: Scene, key: str) -> list[Option]:
    """Return the options that change this model's fit to the scene's columns."""
    columns = {*scene.axes.inputs, *scene.study.chosen_columns}
    model, is_category = MODELS[key], [bool(scene.dataset.variables[j].levels) for j in columns]
    names = model.reads if any(is_category) else model.options
    if all(is_category) and model.category_options:  # it has count tables and no Gaussians
        names = model.category_options
    return [option for name, option in OPTIONS.items() if name in names]


def has_option(scene: Scene, option: Option) -> bool:
    return any(option in options_of(scene, key) for key in scene.models)


def set_option(session: Session, option: Option, value: float | None) -> None:
    session.edit(
        f"Change {option.name}",
        lambda scene: scene.with_options(**{option.name: option.checked(value, option.label)}),
    )
