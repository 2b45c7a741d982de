"""The window's features. Each module's `install` adds its commands, panels and tabs."""

from pgm_explorer.gui.features import editing, examples, exporting, opening, study, viewing

FEATURES = (
    opening.install,
    exporting.install,
    editing.install,
    viewing.install,
    study.install,
    examples.install,
)
