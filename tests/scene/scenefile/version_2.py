"""The scene in version_2.pgmscene: that of version 1, with every newer field set.

Running this module writes the file. Once the version is released, neither may change.
"""

from dataclasses import replace
from pathlib import Path

from pgm_explorer.scene.scenefile import write_scene
from tests.scene.scenefile import version_1


def scene():
    old = version_1.scene()
    axes = replace(old.axes, projection=replace(old.axes.projection, kind="fisher"))
    return replace(
        old, axes=axes, probe=replace(old.probe, placed_on=replace(old.probe.placed_on, best=True))
    )


if __name__ == "__main__":
    write_scene(scene(), Path(__file__).with_suffix(".pgmscene"))
