import runpy
import subprocess
import sys

import pytest

from pgm_explorer.cli import window
from tests.cli.samples import without_display


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_the_window_without_a_display_points_to_export():
    done = without_display()
    assert done.returncode == 1 and "pgm-explorer export" in done.stderr.splitlines()[-1]


def test_the_switch_interval_does_not_round_to_zero(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert int(runpy.run_path(window.__file__)["_SWITCH_SECONDS"] * 1e6) // 1000 == 1


def test_the_window_loads_without_the_import_hook_of_qt():
    program = (
        "import builtins; plain = builtins.__import__\n"
        "from pgm_explorer.gui.loading import load_qt; load_qt()\n"
        "import pgm_explorer.gui.app; print(builtins.__import__ is plain)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "True"
