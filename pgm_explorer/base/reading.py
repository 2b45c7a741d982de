"""Saying why a file could not be opened."""

import os
from pathlib import Path

from pgm_explorer.base.errors import InputError


def unreadable(path: Path, error: OSError) -> InputError:
    # For a folder Windows says "Permission denied".
    folder = os.path.isdir(path)  # noqa: PTH112 - Path's own raises on a name that is too long
    cause = "it is a folder" if folder else error.strerror
    return InputError(f"Cannot read {path.name or path}: {cause}.")
