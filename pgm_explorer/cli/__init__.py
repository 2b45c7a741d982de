"""The commands. Each imports what it needs when it runs, so that all start quickly."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from pgm_explorer.base.errors import InputError
from pgm_explorer.cli.arguments import parse


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    arguments = parse(sys.argv[1:] if argv is None else argv)
    try:
        import_module(f"pgm_explorer.cli.{arguments.command}").run(arguments)
        sys.stdout.flush()
    except InputError as error:
        print("pgm-explorer:", *str(error).splitlines(), file=sys.stderr)
        return 1
    except MemoryError:
        print("pgm-explorer: There is not enough memory for this input.", file=sys.stderr)
        return 1
    except BrokenPipeError:
        # The reader left, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
