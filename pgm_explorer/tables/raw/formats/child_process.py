"""Reading the files of MATLAB, R, SPSS and Stata in a separate process.

A damaged file can crash the libraries for MATLAB, SPSS and Stata, and the one for R is slow to
import and cannot be cancelled. None of this may affect the window. The two processes exchange files
and not pipes, because a Windows program without a console has no standard streams.
"""

import os
import pickle
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.tables.options import ReadOptions
from pgm_explorer.tables.raw.assembly import CellGrid
from pgm_explorer.tables.raw.formats.array_files import read_array_file
from pgm_explorer.tables.raw.signatures import is_matlab, is_r, is_spss

# The stand-alone app has no `python -m`, so packaging/reader_hook.py looks for this argument.
CHILD_FLAG = "--read-in-child"
_REQUEST, _RESULT = "request", "result"
# A damaged file can also send a library into an endless loop.
_PATIENCE_SECONDS, _SECONDS_PER_MEGABYTE = 60, 10


def read_in_child(data: bytes, name: str, options: ReadOptions, progress: Progress) -> CellGrid:
    seconds = _PATIENCE_SECONDS + _SECONDS_PER_MEGABYTE * len(data) / 10**6
    try:
        with TemporaryDirectory(prefix="pgm-explorer-", ignore_cleanup_errors=True) as folder:
            with Path(folder, _REQUEST).open("wb") as file:
                pickle.dump((data, name, options), file)
            if not _run_child(folder, seconds, progress):
                raise _damaged(data, name)
            result: CellGrid | str = pickle.loads(Path(folder, _RESULT).read_bytes())
    except OSError as error:
        raise InputError(f"Cannot start the reader for {name}: {error.strerror}.") from error
    if isinstance(result, str):
        raise InputError(result)
    return result


def serve(folder: str) -> None:
    """Answer the request in `folder` with a grid or a message. This is the child's whole work."""
    with Path(folder, _REQUEST).open("rb") as file:
        data, name, options = pickle.load(file)
    result: CellGrid | str
    try:
        result = _read(data, name, options)
    except InputError as error:
        result = str(error)
    except ImportError as error:
        result = f"Reading {name} needs the package {error.name}, which is not installed."
    except MemoryError:
        result = f"There is not enough memory to read {name}. It may be damaged."
    except Exception:  # the libraries raise many kinds on a damaged file
        result = str(_damaged(data, name))
    Path(folder, _RESULT).write_bytes(pickle.dumps(result))


def _read(data: bytes, name: str, options: ReadOptions) -> CellGrid:
    if is_matlab(data):
        return read_array_file(data, name, unwatched)
    if is_r(data):
        from pgm_explorer.tables.raw.formats.r_objects import read_r

        return read_r(data, name, options)
    from pgm_explorer.tables.raw.formats.spss_stata import read_spss_or_stata

    return read_spss_or_stata(data, name, options)


def _run_child(folder: str, seconds: float, progress: Progress) -> bool:
    """Return whether the child finished in time and without a crash. Cancelling stops it."""
    environment = dict(os.environ)
    if getattr(sys, "frozen", False):
        command = [sys.executable, CHILD_FLAG, folder]
    else:
        command = [sys.executable, "-P", "-m", __name__, folder]
        environment["PYTHONPATH"] = os.pathsep.join(str(Path(p).absolute()) for p in sys.path)
    started = time.monotonic()
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=environment,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as child:
        try:
            while (elapsed := time.monotonic() - started) < seconds:
                progress(elapsed / (elapsed + 5))  # the libraries do not report theirs
                with suppress(subprocess.TimeoutExpired):
                    return child.wait(0.05) == 0
            return False
        finally:
            child.kill()


def _damaged(data: bytes, name: str) -> InputError:
    programs = {"MATLAB": is_matlab, "R": is_r, "SPSS": is_spss}
    program = next((program for program, wrote in programs.items() if wrote(data)), "Stata")
    return InputError(
        f"{name} is damaged, so it cannot be read. If {program} still opens it, export it as CSV."
    )


if __name__ == "__main__":
    serve(sys.argv[1])
