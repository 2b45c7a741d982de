import io
import json
import re
from contextlib import suppress
from dataclasses import replace
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import Cancelled
from pgm_explorer.export.files import export_scene
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.classes import change_class
from pgm_explorer.scene.edits.columns import without_deleted
from pgm_explorer.scene.edits.points import add_points, move_class, remove_points
from pgm_explorer.scene.examples import EXAMPLES, example
from pgm_explorer.scene.scenefile import archive, read_scene, write_scene
from pgm_explorer.scene.state import Scene
from tests.scene.scenefile import version_1
from tests.scene.scenefile.exact import bits
from tests.scenes import blobs, hard_scenes, scene_of


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("scenes") / "a.pgmscene"


@pytest.fixture(scope="module")
def good(path):
    write_scene(version_1.scene(), path)
    return path.read_bytes()


def reopened(scene, path):
    write_scene(scene, path)
    return read_scene(path)


def members(content):
    with ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def pack(path, parts, compression=ZIP_DEFLATED):
    with ZipFile(path, "w", compression) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def edited(content, where, value):
    """Return the members with one value of the index changed. An ellipsis removes it."""
    parts = members(content)
    index = json.loads(parts["scene.json"])
    *above, last = (int(key) if key.isdigit() else key for key in where.split("."))
    holder = index
    for key in above:
        holder = holder[key]
    holder[last] = value
    if value is ...:
        del holder[last]
    return parts | {"scene.json": json.dumps(index)}


def places(data, where="scene"):
    yield where
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield from places(data[key], f"{where}.{key}")


def npy(array):
    np.save(stream := io.BytesIO(), array)
    return stream.getvalue()


def test_every_scene_comes_back_to_the_last_bit(path):
    documents = tuple(f"document {n} \udcff\0" for n in range(20_000))
    scenes = [*hard_scenes().values(), *map(example, EXAMPLES), version_1.scene()]
    for scene in [*scenes, change_class(Scene(), 0, documents=documents)]:
        assert bits(reopened(scene, path)) == bits(scene)


def test_an_edited_scene_gives_the_same_fit_and_picture(path):
    scene = remove_points(scene_of(*blobs(n=20_000)), np.arange(100, 9000, 3))
    scene = move_class(scene, 1, np.array([0.1, 1 / 3]))
    scene = add_points(scene, np.array([[0.3, 0.7]]), 1)
    results = []
    for version in (scene, reopened(scene, path)):
        export_scene(version, picture := path.with_suffix(".png"))
        fitted = Analysis(version).fit("qda").posterior(np.eye(2))
        results.append((bits(version.points.rows()), bits(fitted), picture.read_bytes()))
    assert results[0] == results[1]


def test_the_same_scene_gives_the_same_bytes(path, good):
    write_scene(reopened(version_1.scene(), path), path)
    assert path.read_bytes() == good
    with ZipFile(path) as archive:
        assert {entry.date_time for entry in archive.infolist()} == {(1980, 1, 1, 0, 0, 0)}


def test_numpy_alone_can_read_and_rewrite_the_points(path, good):
    values = np.load(io.BytesIO(good))["points/values"]
    assert values[1, 1] == 1 / 3
    parts = members(good) | {"points/values.npy": npy(np.asfortranarray(values))}
    assert bits(read_scene(pack(path, parts))) == bits(version_1.scene())


def test_a_missing_field_takes_its_default(path, good):
    layers = read_scene(pack(path, edited(good, "scene.layers.masses", ...))).layers
    assert layers == replace(version_1.scene().layers, masses=Scene().layers.masses)


@pytest.mark.parametrize(
    ("where", "value", "cause"),
    [
        ("version", archive.VERSION + 1, "saved by a newer PGM Explorer"),
        ("version", "1", "no version"),
        ("format", "other", "not a scene file"),
        ("scene.colour", 1, "no setting 'colour'"),
        ("scene.title", 3, "title is not text"),
        ("scene.pooling", float("nan"), "pooling is not a finite number"),
        ("scene.pooling", 10**400, "pooling is too large"),
        ("scene.shrinkage", 1.5, "shrinkage is out of range"),
        ("scene.classes", [], "1 to 32 classes"),
        ("scene.classes.1", ..., "priors"),
        ("scene.classes.1.name", ..., "classes.1.name is missing"),
        ("scene.classes.1.name", "<b>榆", "share a name"),
        ("scene.classes.0.colour", "red", "#rrggbb"),
        ("scene.classes.0.marker", "heart", "no marker 'heart'"),
        ("scene.classes.0.prior", None, "only some"),
        ("scene.classes.0.prior", -1, "priors"),
        ("scene.classes.0.truth.mean", [1], "has 1 entries, not 2"),
        ("scene.variables.2", ..., "differ in number"),
        ("scene.variables.3.levels", ["north"], "level that does not exist"),
        ("scene.models", ["svm"], "no model 'svm'"),
        ("scene.models", [], "not among"),
        ("scene.models", ["rda", "rda"], "twice"),
        ("scene.axes.x", -1, "column that does not exist"),
        ("scene.axes.projection.columns.0", 4, "column that does not exist"),
        ("scene.axes.projection.centre", [0], "differ in length"),
        ("scene.axes.projection.directions.0.0", 1e308, "too large"),
        ("scene.view.left", 4.2, "view is empty"),
        ("scene.view.top", 1e308, "view is too large"),
        ("scene.layers.masses", [1], "mass is not between"),
        ("scene.workspace", "attic", "no workspace"),
        ("scene.points.next_id", 10, "next_id"),
        ("scene.points.blocks", [8, 0], "blocks"),
        ("scene.points.blocks", [10**15], "wrong type or size"),
    ],
)
def test_a_faulty_index_is_refused_with_its_cause(path, good, where, value, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        read_scene(pack(path, edited(good, where, value)))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("points/ids.npy", npy(np.array([0, 1, 2, 2, 5, 8, 9, 10])), "do not ascend"),
        ("points/labels.npy", npy(np.full(8, 2, np.int8)), "class that does not exist"),
        ("points/values.npy", npy(np.full((8, 4), np.inf)), "infinite"),
        ("points/values.npy", npy(np.full((8, 4), None)), "wrong type"),  # a pickle
        ("points/values.npy", npy(np.zeros((8, 4)))[:-1], "wrong type or size"),
        ("points/shifts.npy", npy(np.full((33, 4), np.nan)), "shift"),
        ("points/shifts.npy", b"text", "not an array"),
        ("scene.json", b"[" * 100_000, "not valid JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_member_is_refused_with_its_cause(path, good, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read_scene(pack(path, members(good) | {name: content}))


def test_other_files_are_refused_with_their_cause(path, good):
    for content, cause in [(b"", "empty"), (b"x,y\n", "not a scene"), (good[:-30], "cut short")]:
        path.write_bytes(content)
        with pytest.raises(InputError, match=cause):
            read_scene(path)
    for other, cause in [
        (pack(path.with_name("workbook"), {"sheet.xml": ""}), "not a scene file"),
        (pack(path, members(good), ZIP_BZIP2), "neither stored nor deflated"),
        (path.with_name("gone"), "Cannot read gone"),
        (path.parent, "Cannot read"),
    ]:
        with pytest.raises(InputError, match=cause):
            read_scene(other)


@pytest.mark.parametrize("limit", ["MOST_GROWTH_BYTES", "MOST_INDEX_BYTES"])
def test_what_a_file_unpacks_to_is_bounded(path, good, monkeypatch, limit):
    monkeypatch.setattr(archive, limit, 10**6)
    with pytest.raises(InputError, match="which is the limit"):
        read_scene(pack(path, edited(good, "scene.story", " " * 2 * 10**6)))


def test_a_good_file_outlasts_a_cancelled_save_and_a_scene_that_would_not_open(path, good):
    def cancel(share):
        raise Cancelled

    path.write_bytes(good)
    with pytest.raises(Cancelled):
        write_scene(Scene(), path, cancel)
    with pytest.raises(InputError, match=r"Cannot save a\.pgmscene: the pooling is out of range"):
        write_scene(Scene().with_options(pooling=np.inf), path)
    assert path.read_bytes() == good


def damaged(draw, content):
    content = bytearray(content)
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.randoms(use_true_random=True)).randrange(len(content) + 1)
        new = draw(st.binary(max_size=4))
        content[at : at + draw(st.sampled_from([len(new)] * 4 + [0, 1, 50, 10**6]))] = new
    return bytes(content)


@settings(max_examples=400)
@given(data=st.data())
def test_damaged_bytes_give_a_scene_or_a_clear_refusal(path, good, data):
    """The archive's checksums catch most damage, so half of it is done beneath them."""
    if inside := data.draw(st.booleans()):
        parts = members(good)
        name = data.draw(st.sampled_from(list(parts)))
        pack(path, parts | {name: damaged(data.draw, parts[name])})
    else:
        path.write_bytes(damaged(data.draw, good))
    try:
        scene = read_scene(path)
    except InputError as error:
        assert path.name in str(error) and len(str(error).splitlines()) == 1
    else:
        assert inside or bits(scene) == bits(version_1.scene())


def test_any_value_in_any_place_gives_a_refusal_or_a_scene_that_saves_again(path, good):
    values = [..., None, True, -1, 1e308, "", [], {}]
    opened = 0
    for where in places(json.loads(members(good)["scene.json"])["scene"]):
        for value in values:
            scene = None
            with suppress(InputError):
                scene = read_scene(pack(path, edited(good, where, value)))
            if scene is not None and (opened := opened + 1) % 10 == 0:
                assert bits(reopened(scene, path)) == bits(without_deleted(scene)), (where, value)
    assert opened > 100
