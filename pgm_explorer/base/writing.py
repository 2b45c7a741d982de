"""Writing a file so that a failure leaves the old one whole."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import product
from pathlib import Path
from typing import BinaryIO

from pgm_explorer.base.errors import InputError

# Windows' codes for the name of a device, such as con.png, and for one with ? or the like.
_BAD_NAME = (6, 123)


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """Yield a stream whose bytes replace `path` only once all of them are on the disk."""
    draft = None
    try:
        target = Path(os.path.realpath(path))
        draft = target.parent / f".pgm-{secrets.token_hex(6)}.part"
        _require_replaceable(target)
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        _replace(draft, target)
        _sync(target.parent)
    except OSError as error:
        cause = error.strerror or str(error)
        if isinstance(error, FileNotFoundError):
            cause = f"the folder {path.parent} does not exist"
        elif getattr(error, "winerror", None) in _BAD_NAME:
            cause = "Windows does not allow this name"
        raise InputError(f"Cannot write {path.name or path}: {cause}.") from error
    finally:
        with suppress(OSError):
            if draft:
                draft.unlink()


def require_not_source(paths: Iterable[Path], *sources: Path | None) -> None:
    """Refuse to replace a file that the data came from, under any of its names."""
    for path, source in product(paths, sources):
        with suppress(OSError):
            if source and path.samefile(source):
                raise InputError(
                    f"Cannot write {path.name}: it is a file that the data came from. "
                    "Choose another name."
                )


def _require_replaceable(target: Path) -> None:
    """Refuse a device or a read-only file, which a rename would silently replace."""
    if not target.exists():
        return
    if not target.is_file():
        kind = "a folder" if target.is_dir() else "not an ordinary file"
        raise OSError(errno.EINVAL, f"it is {kind}")
    if not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "it is read-only")


def _replace(draft: Path, target: Path) -> None:
    """Rename the draft. Windows refuses while a program such as PowerPoint has the target open."""
    try:
        draft.replace(target)
    except PermissionError as error:
        advice = "it seems to be open in another program. Close it there, or choose another name"
        raise OSError(errno.EBUSY, advice) from error


def _sync(folder: Path) -> None:
    """Flush the folder, where the system can, so that the rename survives a power cut."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
