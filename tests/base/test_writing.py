import os
import subprocess
import sys
from pathlib import Path

import pytest

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.writing import atomic_write

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and limits")

# A limit on the size of files makes the system refuse a write halfway, as a full disk does. Unless
# its signal is ignored, it kills the process at that write.
SHORT_OF_SPACE = """
import resource, signal, sys
from pathlib import Path
from pgm_explorer.base.errors import InputError
from pgm_explorer.scene.io.points_csv import write_points
from pgm_explorer.scene.scenefile import write_scene
from tests.scenes import blobs, scene_of

path, scene = Path(sys.argv[1]), scene_of(*blobs(n=5000))
signal.signal(signal.SIGXFSZ, signal.SIG_DFL if sys.argv[2] == "killed" else signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))
try:
    (write_points if path.suffix == ".csv" else write_scene)(scene, path)
except InputError as error:
    print(error)
"""


@posix_only
@pytest.mark.parametrize("name", ["old.pgmscene", "old.csv"])
@pytest.mark.parametrize("end", ["refused", "killed"])
def test_a_full_disk_or_a_kill_leaves_the_old_file_whole(tmp_path, name, end):
    path = tmp_path / name
    path.write_text("old")
    command = [sys.executable, "-B", "-c", SHORT_OF_SPACE, path, end]
    result = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert path.read_text() == "old" and result.stderr == ""
    if end == "killed":
        assert result.returncode < 0
    else:
        assert result.stdout.startswith(f"Cannot write {name}: ")
        assert list(tmp_path.iterdir()) == [path]


@posix_only
def test_a_link_and_the_permissions_stay(tmp_path):
    path, link = tmp_path / "file", tmp_path / "link"
    path.touch(0o600)
    link.symlink_to(path)
    with atomic_write(link) as stream:
        stream.write(b"new")
    assert link.is_symlink() and path.read_text() == "new" and path.stat().st_mode & 0o777 == 0o600


@posix_only
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="not an ordinary file"), atomic_write(tmp_path / "pipe"):
        pass


def test_only_a_writable_file_is_replaced(tmp_path, monkeypatch):
    (tmp_path / "locked").touch(0o444)
    # The tests may run as root, who can write anywhere.
    monkeypatch.setattr(os, "access", lambda path, _: path.stat().st_mode & 0o200)
    for name, cause in [("", "a folder"), ("locked", "read-only"), ("gone/file", "does not exist")]:
        with pytest.raises(InputError, match=cause), atomic_write(tmp_path / name):
            pass


def test_a_file_that_is_open_elsewhere_stays_and_the_user_is_told_to_close_it(
    tmp_path, monkeypatch
):
    def refuse(*_):
        raise PermissionError(13, "Access denied")

    if os.name != "nt":  # only Windows refuses by itself
        monkeypatch.setattr(Path, "replace", refuse)
    path = tmp_path / "deck.pptx"
    path.write_text("old")
    with path.open(), pytest.raises(InputError, match="Close it"), atomic_write(path) as stream:
        stream.write(b"new")
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("name", ["nul", "a?.pgmscene"])
def test_a_name_that_windows_refuses_gives_one_line(tmp_path, monkeypatch, name):
    def refuse(_):
        error = OSError(9, "Invalid handle")
        error.winerror = 6
        raise error

    with monkeypatch.context() as patch:
        if os.name != "nt":
            patch.setattr(os.path, "realpath", refuse)
        cause = "does not allow this name|not an ordinary file"
        with pytest.raises(InputError, match=cause), atomic_write(tmp_path / name):
            pass
    assert not list(tmp_path.iterdir())
