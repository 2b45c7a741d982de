"""Columns as features: numbers as they are, and categories as the indices of their levels."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import isolated, listed, shortened
from pgm_explorer.base.limits import MAX_LEVELS
from pgm_explorer.tables.cell_values import clean_name
from pgm_explorer.tables.columns.labels import class_key, read_levels
from pgm_explorer.tables.table import Column, Table, titled

# The names are in lower case, without spaces or punctuation.
_SCALES = (
    "none verylow vlow low lower belowaverage belownormal normal average med medium mid middle "
    "moderate aboveaverage abovenormal high higher upper veryhigh vhigh",
    "none reduced weak light slight mild normal medium moderate strong heavy severe extreme",
    "tiny verysmall extrasmall small short med medium average big large long tall extralarge "
    "verylarge huge",
    "xxs xs s m l xl xxl xxxl",
    "freezing verycold cold cool mild normal moderate warm hot veryhot",
    "terrible verybad verypoor bad poor unacc fair acc ok neutral medium average good verygood "
    "vgood great excellent premium ideal",
    "never no rarely seldom occasionally sometimes often frequently usually veryoften always",
    "stronglydisagree disagree somewhatdisagree slightlydisagree neutral undecided "
    "neitheragreenordisagree slightlyagree somewhatagree agree stronglyagree",
    "verydissatisfied veryunsatisfied dissatisfied unsatisfied neutral satisfied verysatisfied",
    "infant child teen teenager youth young youngadult adult middle middleage middleaged old "
    "senior elderly",
    "none primary secondary highschool tertiary college bachelor bachelors master masters phd "
    "doctorate",
    "first second third fourth fifth",
    "zero one two three four five six seven eight nine ten eleven twelve",
    "morning noon afternoon evening night",
    "mon monday tue tues tuesday wed wednesday thu thur thurs thursday fri friday sat saturday "
    "sun sunday",
    "jan january feb february mar march apr april may jun june jul july aug august sep sept "
    "september oct october nov november dec december",
    "spring summer autumn fall winter",
)
_OFF_SCALE = "other unknown dontknow notapplicable na"  # these may follow any scale
_RANGE = re.compile(
    r"(?:(?P<below>[<≤]=?|(?:under|below|less.than|up.to|lt)-?)"
    r"|(?P<above>[>≥]=?|(?:over|above|more.than|g[te])-?))?"
    r"[\s$€£]*(?P<start>-inf|-?\d*\.?\d+(?:e[+-]\d+)?)"
)


def feature_values(column: Column) -> tuple[Floats, tuple[str, ...]]:
    """Return a column's values, and its levels if it is a category.

    Blank cells make up the last level, which has no name.
    """
    if column.numbers is not None:
        return column.numbers, ()
    levels = column.levels or read_levels(column.cells or (), most=MAX_LEVELS)
    if levels is None:
        (cell, *_) = column.cells.sample(1) if column.cells else [""]
        raise InputError(
            f"{titled(column.name)} has over {MAX_LEVELS} values, such as {shortened(cell)}, "
            "which is too many for a category."
        )
    if not levels.names:
        raise InputError(f"{titled(column.name)} holds nothing, so it cannot be a feature.")
    blank = levels.codes < 0
    codes = np.where(blank, len(levels.names), levels.codes).astype(float)
    return codes, (*levels.names, "") if blank.any() else levels.names


def in_level_order(names: Sequence[str], declared: Sequence[str] = ()) -> list[str]:
    """Sort levels as they are declared, or else along an obvious scale if they have one."""
    if declared:
        places = level_places([clean_name(name) for name in declared], names)
        ranks = dict(zip(names, places, strict=True))
        return sorted(names, key=lambda name: (ranks[name] < 0, ranks[name]))
    words = {name: re.sub(r"[\s_'’/-]", "", name.casefold()) for name in names}
    for scale in _SCALES:
        steps = f"{scale} {_OFF_SCALE}".split()
        if all(word in steps for word in words.values()):
            return sorted(names, key=lambda name: steps.index(words[name]))
    starts = {name: start for name in names if (start := _range_start(name))}
    if len(starts) > max(len(names) / 2, 1):
        starts |= {name: (-math.inf, 0) for name in names if words[name] == "none"}
        return sorted(names, key=lambda name: starts.get(name, (math.inf, 0)))
    return list(names)


def _range_start(name: str) -> tuple[float, int] | None:
    """Return the first number of a range such as 10-19 or <=30, and the side that it lies on."""
    text = name.casefold().replace("_", " ").replace("−", "-").strip("'")
    # In an interval such as (100,200], the comma does not separate thousands.
    text = text[1:] if text.startswith(("(", "[")) else re.sub(r",(?=\d{3})", "", text)
    if match := _RANGE.match(text):
        return float(match["start"]), -1 if match["below"] else 1 if match["above"] else 0
    return None


def with_categories(table: Table, references: Sequence[str]) -> Table:
    """Return the table with these columns as categories, even if they hold numbers."""
    columns = list(table.columns)
    for j in map(table.find, references):
        columns[j] = replace(columns[j], numbers=None, identifier=False, notes=(), doubt="")
        feature_values(columns[j])  # refuses a column with too many values
    return replace(table, columns=tuple(columns))


def level_places(levels: Sequence[str], given: Sequence[str]) -> list[int]:
    """Return the index in `levels` of each given name, however it is spelled, or else -1."""
    places: dict[object, int] = {class_key(name): k for k, name in enumerate(levels)}
    places |= {name: k for k, name in enumerate(levels)}
    # C4.5's files end each row with a full stop.
    return [
        places.get(n, places.get(class_key(n), places.get(class_key(n.removesuffix(".")), -1)))
        for n in given
    ]


def unseen_level_notes(column: str, levels: Sequence[str]) -> list[str]:
    if not (named := [level for level in levels if level]):
        return []
    return [
        f"Training never saw {listed(named)} in {isolated(column)}. Naive Bayes leaves that "
        "feature out for such a row, and the other models use the first level by name instead."
    ]


def no_such_value(column: str, value: str, values: Sequence[str]) -> InputError:
    return InputError(f"No row has {value} in {column}. Its values are {listed(values, 12)}.")
