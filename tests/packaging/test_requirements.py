import tomllib
from pathlib import Path

from packaging.requirements import Requirement


def test_older_macs_can_install_qt_and_nobody_gets_the_release_that_aborts():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    needs = {need.name: need for need in map(Requirement, project["project"]["dependencies"])}
    allowed = needs["PySide6-Essentials"].specifier.filter(["6.9.3", "6.11.3", "6.12.0", "6.12.1"])
    assert list(allowed) == ["6.9.3", "6.11.3", "6.12.1"]
