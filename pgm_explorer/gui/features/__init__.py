"""The window's features. Each module's `install` adds its commands, panels and tabs."""

from pgm_explorer.gui.features import (
    appearance,
    arrangement,
    editing,
    equations,
    examples,
    experiments,
    exporting,
    helping,
    keeping,
    opening,
    presenting,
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
    presenting.install,
    helping.install,
    appearance.install,
    arrangement.install,
)
