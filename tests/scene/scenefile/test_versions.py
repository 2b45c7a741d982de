"""A scene saved by any release opens whole in every later one."""

import json
from dataclasses import MISSING, fields, is_dataclass
from importlib import import_module
from pathlib import Path
from typing import get_args, get_type_hints
from zipfile import ZipFile

import pytest

from pgm_explorer.scene.data.points import Points
from pgm_explorer.scene.pipeline.study import SuppliedFit
from pgm_explorer.scene.scenefile import read_lecture, read_scene, write_scene
from pgm_explorer.scene.scenefile.archive import VERSION
from pgm_explorer.scene.state import Scene
from tests.scene.scenefile.exact import bits

ADVICE = "See 'Changing the format' in docs/scenes.md."


def saved(version):
    return Path(__file__).with_name(f"version_{version}.pgmscene")


def declared(hint):
    """Yield (dataclass, field) for everything that a scene can hold."""
    if is_dataclass(hint) and hint not in (Points, SuppliedFit):
        for name, part in get_type_hints(hint).items():
            yield hint.__name__, name
            yield from declared(part)
    for part in get_args(hint):
        yield from declared(part)


def exercised(value):
    """Yield (dataclass, field) wherever the value is not the default."""
    if isinstance(value, tuple):
        for item in value:
            yield from exercised(item)
    elif is_dataclass(value) and not isinstance(value, Points):
        for field in fields(value):
            default = field.default if field.default_factory is MISSING else field.default_factory()
            if bits(part := getattr(value, field.name)) != bits(default):
                yield type(value).__name__, field.name
            yield from exercised(part)


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_file_of_each_version_opens_to_its_values(version):
    with ZipFile(saved(version)) as archive:
        assert json.loads(archive.read("scene.json"))["version"] == version
    wanted = import_module(f"tests.scene.scenefile.version_{version}").scene()
    assert bits(read_scene(saved(version))) == bits(wanted)


def test_version_1_opens_as_one_slide_and_version_2_as_a_lecture():
    assert len(read_lecture(saved(1)).scenes) == 1
    wanted = import_module("tests.scene.scenefile.version_2").lecture()
    assert bits(read_lecture(saved(2))) == bits(wanted)


def test_the_newest_file_sets_every_field():
    unsaved = {("Layers", "results"), ("Layers", "step"), ("Study", "supplied")}
    unsaved.add(("FitOptions", "priors"))  # the classes hold them
    assert set(declared(Scene)) - set(exercised(read_scene(saved(VERSION)))) == unsaved, ADVICE


def index_of(path):
    with ZipFile(path) as archive:
        return json.loads(archive.read("scene.json"))


def leaves(data, where=""):
    if not isinstance(data, dict | list):
        return {where: data}
    entries = data.items() if isinstance(data, dict) else enumerate(data)
    return {k: v for key, part in entries for k, v in leaves(part, f"{where}/{key}").items()}


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_saving_again_keeps_every_key_and_value_of_the_file(version, tmp_path):
    write_scene(read_scene(saved(version)), tmp_path / "again.pgmscene")
    old, new = (leaves(index_of(p)["scene"]) for p in (saved(version), tmp_path / "again.pgmscene"))
    # Format 3 made groupings into columns, and saves no text of rows that have been deleted.
    moved = ("/groupings", "/texts") if version < 3 else ()
    assert {
        key: old[key] for key in old if not key.startswith(moved) and "/logarithms" not in key
    }.items() <= new.items()


def test_fishers_axes_in_version_1_are_known_by_their_names(tmp_path):
    with ZipFile(saved(1)) as old, ZipFile(tmp_path / "a.pgmscene", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"PC 1", b"Fisher axis 1 (99%)"))
    scene = read_scene(tmp_path / "a.pgmscene")
    assert scene.axes.projection.kind == "fisher"
    assert scene.probe.placed_on == scene.axes
