import re
from xml.etree import ElementTree

import numpy as np

from pgm_explorer.export.files import export_scene
from tests.figures.charts import pane_marks, slide_of, table_scene
from tests.scenes import blobs

HREF = "{http://www.w3.org/1999/xlink}href"


def marker_places(element, by_id, offset):
    """Yield the place of every marker in the element, following its references."""
    if shift := re.fullmatch(r"translate\((\S+) (\S+)\)", element.get("transform", "")):
        offset = offset + np.array(shift.groups(), float)
    target = element.get(HREF, "")
    if target.startswith("#m"):
        yield offset + np.array([element.get("x"), element.get("y")], float)
    for child in [by_id[target[1:]]] if target.startswith("#run") else element:
        yield from marker_places(child, by_id, offset)


def test_panes_share_their_points_and_each_keeps_them_in_place(tmp_path):
    scene = table_scene(*blobs(n=900))
    export_scene(scene, tmp_path / "a.svg")
    by_id = {node.get("id", ""): node for node in ElementTree.parse(tmp_path / "a.svg").iter()}
    (group,) = (node for name, node in by_id.items() if name.startswith("pane-nb-points"))
    figure = slide_of(scene)
    expected = pane_marks(figure, "points", 2)[0].positions + figure.plots[2].box[:2]
    places = np.array([*marker_places(group, by_id, np.zeros(2))])
    np.testing.assert_allclose(np.sort(places, axis=0), np.sort(expected, axis=0), atol=0.006)
    assert any(node.get(HREF, "").startswith("#run") for node in group.iter())
