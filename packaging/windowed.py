"""The stand-alone app's program for the desktop. It has no console, and takes at most a file."""

import sys
from pathlib import Path

from pgm_explorer.cli.console import prepare_streams
from pgm_explorer.cli.window import open_from_desktop

prepare_streams()
open_from_desktop(Path(sys.argv[1]) if sys.argv[1:] else None)
