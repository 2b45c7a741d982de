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
    """Opens real windows, and checks that closing them leaves no thread behind."""
    from tests.driver import Driver

    threads, drivers = set(threading.enumerate()), []

    def opened(scene=None, size=(1280, 720)):
        drivers.append(Driver(qtbot, scene, size))
        return drivers[-1]

    yield opened
    for driver in drivers:
        driver.close()
    assert set(threading.enumerate()) <= threads
