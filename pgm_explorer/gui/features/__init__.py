"""The window's features. Each module's `install` adds its commands, panels and tabs."""

from pgm_explorer.gui.features import (
    editing,
    equations,
    examples,
    experiments,
    exporting,
    keeping,
    opening,
    study,
    tables,
    viewing,
    words,
)

FEATURES = (
    opening.install,
    keeping.install,
    tables.install,
    exporting.install,
    editing.install,
    viewing.install,
    equations.install,
    study.install,
    experiments.install,
    words.install,
    examples.install,
)
