"""The commands. Each imports what it needs when it runs, so that all start quickly."""

import errno
import gc
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from pgm_explorer.base.errors import InputError
from pgm_explorer.cli.arguments import parse
from pgm_explorer.cli.console import abandon_output, prepare_streams


def main(argv: Sequence[str] | None = None) -> int:
    prepare_streams()
    arguments = parse(sys.argv[1:] if argv is None else argv)
    try:
        _command(arguments.command).run(arguments)
        sys.stdout.flush()
    except InputError as error:
        print("pgm-explorer:", *str(error).splitlines(), file=sys.stderr)
        return 1
    except MemoryError:
        print("pgm-explorer: There is not enough memory for this input.", file=sys.stderr)
        return 1
    except OSError as error:
        # The reader left, as `head` does. Windows reports that as an invalid argument.
        if error.errno in (errno.EPIPE, errno.EINVAL) and error.filename is None:
            abandon_output()
            return 1
        if error.errno != errno.ENOSPC:
            raise
        abandon_output()
        print(f"pgm-explorer: Cannot write the result: {error.strerror}.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _command(name: str) -> ModuleType:
    """Import a command's module. Garbage collection is paused, as it would only slow the import."""
    gc.disable()
    try:
        return import_module(f"pgm_explorer.cli.{name}")
    finally:
        gc.enable()
