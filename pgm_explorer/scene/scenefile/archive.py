"""The layout of a scene file, which the reader and the writer share."""

from dataclasses import dataclass

FORMAT = "pgm-explorer scene"
VERSION = 3
INDEX = "scene.json"

MOST_INDEX_BYTES = 400_000_000
# The coordinates are stored uncompressed, so no saved scene comes near this. A zip bomb does.
MOST_GROWTH_BYTES = 1_000_000_000

# The arrays of `Rows`, and how each is stored.
ROW_TYPES = {"ids": "<i8", "values": "<f8", "labels": "|i1", "held_out": "|b1"}
SHIFT_TYPE = ROW_TYPES["values"]
LABEL_TYPE = ROW_TYPES["labels"]


class Fault(Exception):
    """What is wrong with a scene or its file, as a clause that the caller puts in a sentence."""


@dataclass(frozen=True)
class PointsEntry:
    """The entry for the points in the index. Their arrays are members of the archive."""

    # Statistics merge block by block, so the last bit of a fit depends on where the blocks end.
    blocks: tuple[int, ...]
    next_id: int
    # For each block, its place among those that earlier scenes stored, or -1 if it is stored here.
    shared: tuple[int, ...] = ()


def scene_place(index: int) -> str:
    """Return the prefix of every dotted path within this scene of a lecture."""
    return f"more.{index - 1}" if index else ""


def member(where: str) -> str:
    """Return the name in the archive of the array at this dotted path."""
    return where.replace(".", "/") + ".npy"
