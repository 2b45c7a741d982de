import os
import runpy
import shutil
import sys
from pathlib import Path

import pytest

LAUNCHER = Path(__file__).parents[2] / "packaging" / "launch.py"


@pytest.mark.skipif(sys.platform != "linux", reason="the libraries are Linux's")
def test_a_user_who_is_not_root_gets_the_one_command(monkeypatch):
    def absent(name):
        if "xcb-cursor" in name:
            raise OSError

    monkeypatch.setattr("ctypes.CDLL", absent)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.setattr(shutil, "which", lambda name: name)
    with pytest.raises(SystemExit, match=r"\nsudo apt-get install -y libxcb-cursor0$"):
        runpy.run_path(str(LAUNCHER))["main"]([])
