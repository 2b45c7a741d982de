import json
import os
import threading

import pytest
from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_folders(tmp_path_factory):
    """No test reads or writes the user's own settings and autosaves."""
    with pytest.MonkeyPatch.context() as patch:  # its own, which a test's undo() leaves alone
        patch.setenv("PGM_EXPLORER_TEST_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture
def open_window(qtbot):
    """Open real windows, and check that closing them leaves no thread behind."""
    from tests.driver import Driver

    threads, drivers = set(threading.enumerate()), []

    def opened(scene=None, size=(1280, 720)):
        drivers.append(Driver(qtbot, scene, size))
        return drivers[-1]

    yield opened
    for driver in drivers:
        driver.close()
    assert set(threading.enumerate()) <= threads


@pytest.fixture
def run(capsys):
    """Run a command, and return its exit status, standard output and standard error."""
    from pgm_explorer.cli import main

    def ran(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return ran


@pytest.fixture
def report(run):
    """Run a command that must succeed, and parse its output as strict JSON."""

    def reported(*arguments):
        status, out, err = run(*arguments, "--json")
        assert status == 0, err
        return json.loads(out, parse_constant=pytest.fail)

    return reported


@pytest.fixture
def file(tmp_path):
    """Write text or bytes to a temporary file, and return its path."""

    def written(content, name="train.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return written
