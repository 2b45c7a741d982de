"""Writing a file so that a failure leaves the old one whole."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from pgm_explorer.base.errors import InputError


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """A stream whose bytes replace `path` only once all of them are on the disk."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".pgm-{secrets.token_hex(6)}.part")
    try:
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        cause = error.strerror or str(error)
        if not target.parent.is_dir():
            cause = f"the folder {path.parent} does not exist"
        raise InputError(f"Cannot write {path.name or path}: {cause}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
