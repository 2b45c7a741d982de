import os
import runpy
import shutil
import subprocess
import sys
import venv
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


@pytest.fixture
def launcher(tmp_path):
    """Copy the launcher to a new checkout, and replace its steps by minimal recorded ones."""
    root = tmp_path / "Łukasz"
    (root / "packaging").mkdir(parents=True)
    (root / "pyproject.toml").touch()
    (root / "lesson.py").touch()
    names = runpy.run_path(shutil.copy(LAUNCHER, root / "packaging"))["main"].__globals__

    def run(python, _, module, *arguments):
        names["steps"].append(module)
        if module == "venv":
            venv.create(root / ".venv", clear=True, symlinks=os.name != "nt")
        elif module == "pip":
            packages = next(root.glob(".venv/**/site-packages"))
            (packages / "pip.py").touch()
            (packages / "_editable_impl_pgm_explorer.pth").write_text(str(root), "utf-8")

    names.update(run=run, steps=[])
    names["provide_environment"]("")
    assert names["steps"] == ["venv", "pip", "compileall"]
    names["steps"].clear()
    return names


def test_the_checkout_is_found_whatever_the_locale(launcher):
    (link,) = {path.resolve() for path in launcher["ENVIRONMENT"].rglob("*.pth")}
    assert link.read_bytes().isascii()
    assert subprocess.call([launcher["PYTHON"], "-I", "-c", "import lesson"]) == 0


def test_an_environment_that_no_longer_starts_is_made_afresh(launcher):
    launcher["provide_environment"]("")
    assert launcher["steps"] == []
    # As after an upgrade of Python: the program is there, but not its packages.
    shutil.rmtree(next(launcher["ENVIRONMENT"].glob("**/site-packages")))
    launcher["provide_environment"]("")
    assert launcher["steps"] == ["venv", "pip", "compileall"]


@pytest.mark.skipif(sys.platform != "linux", reason="the packages are Debian's")
@pytest.mark.parametrize(("user", "wanted"), [(0, [("chromium", "chromium-driver")]), (1000, [])])
def test_only_root_gets_a_browser_and_a_failure_does_not_stop_the_tests(monkeypatch, user, wanted):
    names, asked = runpy.run_path(str(LAUNCHER))["main"].__globals__, []

    def install(*packages):
        asked.append(packages)
        sys.exit("There is no such package.")

    names["install_packages"] = install
    monkeypatch.setattr(os, "geteuid", lambda: user)
    monkeypatch.setattr(shutil, "which", lambda name: name == "apt-get")
    names["provide_browser"]()
    assert asked == wanted
