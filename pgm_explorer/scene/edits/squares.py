"""Fitting the models to the plotted columns together with their squares and their product."""

from contextlib import suppress

from pgm_explorer.base.errors import InputError
from pgm_explorer.formulas import quoted_name
from pgm_explorer.scene.edits.columns import delete_column
from pgm_explorer.scene.edits.formulas import with_formula
from pgm_explorer.scene.state import Scene


def can_add_squares(scene: Scene) -> bool:
    return bool(scene.points.count) and not (scene.axes.projection or scene.plane.has_categories)


def has_squares(scene: Scene) -> bool:
    if not (scene.study.assess_chosen and can_add_squares(scene)):
        return False
    chosen = {scene.dataset.variables[j].formula for j in scene.study.chosen_columns}
    return chosen >= {*_formulas(scene).values()}


def add_squares(scene: Scene) -> Scene:
    """Add the columns, and choose them with the plotted ones."""
    columns = list(scene.axes.columns)
    for wanted, formula in _formulas(scene).items():
        scene, name = with_formula(scene, wanted, formula)
        columns.append(scene.dataset.variable_names.index(name))
    return scene.with_study(columns=tuple(dict.fromkeys(columns)), assess_chosen=True)


def remove_squares(scene: Scene) -> Scene:
    """Fit the plotted columns alone again, and delete the others unless a formula needs them."""
    formulas = _formulas(scene).values()
    scene = scene.with_study(columns=(), assess_chosen=False)
    for variable in scene.dataset.variables:
        if variable.formula in formulas:
            with suppress(InputError):
                scene = delete_column(scene, variable.name)
    return scene


def _formulas(scene: Scene) -> dict[str, str]:
    """Return the formula of each new column by its name."""
    # In the table's order, so that swapping the axes gives the same product.
    names = [scene.dataset.variable_names[j] for j in sorted({*scene.axes.inputs})]
    formulas = {f"{name}²": f"{quoted_name(name)} ^ 2" for name in names}
    if len(formulas) == 2:
        formulas[" × ".join(names)] = " * ".join(map(quoted_name, names))
    return formulas
