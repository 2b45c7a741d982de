"""Where Windows differs. Each test also runs elsewhere."""

import errno
import os
import runpy
import subprocess
import sys

import pytest

from pgm_explorer import cli
from pgm_explorer.base.reading import unreadable
from pgm_explorer.cli import examples, window

FIT = [sys.executable, "-m", "pgm_explorer", "fit", "--example", "iris"]


def test_piped_output_spells_out_every_symbol():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    models = ["--models", "lda", "qda", "nb", "rda", "logistic"]
    printed = subprocess.check_output([*FIT, *models], env=environment, text=True)
    assert "full Sigma_k" in printed and "\\u" not in printed


def test_a_closed_pipe_gives_no_traceback():
    with subprocess.Popen(FIT, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b"" and process.wait() == 1


def test_windows_error_for_a_closed_pipe_is_known(run, monkeypatch):
    def closed(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(examples, "run", closed)
    monkeypatch.setattr(cli, "abandon_output", lambda: None)
    assert run("examples") == (1, "", "")


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.pgmscene"])
def test_a_folder_is_called_a_folder(run, tmp_path, name):
    (tmp_path / name).mkdir()
    status, _, error = run("fit", tmp_path / name)
    assert status == 1 and "it is a folder" in error
    assert "a folder" in str(unreadable(tmp_path, PermissionError(13, "Permission denied")))


def test_the_switch_interval_does_not_round_to_zero(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert int(runpy.run_path(window.__file__)["_SWITCH_SECONDS"] * 1e6) // 1000 == 1
