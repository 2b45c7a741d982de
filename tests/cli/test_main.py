import errno
import subprocess
import sys
from pathlib import Path

import pytest

from pgm_explorer import cli
from pgm_explorer.cli import examples
from tests.cli.samples import FIT


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--label", "nope"], "no column nope"),
        (["--features", "kind", "f0", "--label", "kind"], "kind"),
        (["--priors", "0.5", "0.5"], "one prior for each class"),
        (["--test", "gone.csv"], "gone.csv"),
    ],
)
def test_bad_input_gives_status_1_and_one_line(run, blob_table, flags, cause):
    status, out, err = run("fit", blob_table, *flags)
    assert (status, out, err.count("\n")) == (1, "", 1) and cause in err


@pytest.mark.parametrize(
    "call", ["fit", "fit a.csv --models svm", "export a.csv", "a.csv --example iris"]
)
def test_a_wrong_call_gives_status_2(run, call):
    assert run(*call.split())[0] == 2


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
def test_output_to_a_full_disk_gives_one_line():
    command = [sys.executable, "-m", "pgm_explorer", "examples"]
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)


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
