"""Run before either of the app's programs, so that each can act as the reader's child process."""

import sys

if sys.argv[1:2] == ["--read-in-child"]:
    from pgm_explorer.tables.raw.formats.child_process import serve

    serve(sys.argv[2])
    sys.exit()
