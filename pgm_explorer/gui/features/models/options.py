"""A control for each row of the table of model options."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from pgm_explorer.base.formatting import typed_number
from pgm_explorer.gui.controls.live import Live
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import TextField, check_box
from pgm_explorer.gui.widgets.layouts import column, holder, row
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.options import OPTIONS, Option


class OptionControls(Live):
    """An option's control shows only while the option changes a fit."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._switches: dict[str, QCheckBox] = {}
        self._fields: dict[str, TextField] = {}
        self._rows: dict[str, QWidget] = {}
        for name, option in OPTIONS.items():
            if option.limits:
                field = TextField(option.label, option.about, partial(self._type, option))
                field.setFixedWidth(self.fontMetrics().averageCharWidth() * 9)
                self._fields[name], self._rows[name] = field, holder(row(option.label, None, field))
            else:
                switch = check_box(option.label, option.about, partial(set_option, session, option))
                self._switches[name] = self._rows[name] = switch
        self.setLayout(column(*self._rows.values(), spacing=2))

    def watched(self) -> object:
        entries = [field.entries for field in self._fields.values()]
        return self.session.scene.options, self._in_use(), entries

    def refresh(self) -> None:
        options, in_use = self.session.scene.options, self._in_use()
        for name, switch in self._switches.items():
            switch.setChecked(getattr(options, name))
        for name, field in self._fields.items():
            field.present(f"{getattr(options, name):g}")
        for name, widget in self._rows.items():
            widget.setVisible(name in in_use)

    def _in_use(self) -> set[str]:
        scene = self.session.scene
        columns = {*scene.axes.inputs, *scene.study.chosen_columns}
        has_categories = any(scene.dataset.variables[j].levels for j in columns)
        models = [MODELS[key] for key in scene.models]
        return {name for m in models for name in (m.reads if has_categories else m.options)}

    def _type(self, option: Option, text: str) -> None:
        set_option(self.session, option, typed_number(text))


def set_option(session: Session, option: Option, value: float | None) -> None:
    session.edit(
        f"Change {option.name}",
        lambda scene: scene.with_options(**{option.name: option.checked(value, option.label)}),
    )
