import os
import subprocess
import sys

import pytest

from pgm_explorer.base.formatting import number
from pgm_explorer.cli import console
from pgm_explorer.cli.console import prepare_streams
from tests.cli.samples import FIT


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_numbers_stay_readable_on_a_console_without_unicode(encoding):
    prepare_streams()
    printed = f"shared Σ {number(-2.5e-7)} 榆".encode(encoding, "plain").decode(encoding)
    assert printed.replace("×", "x") == "shared Sigma -2.50x10^-7 \\u6986"


def test_a_program_without_standard_output_still_runs(run, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        assert run("examples") == (0, "", "")
        sys.stdout.close()


def test_piped_output_spells_out_every_symbol():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    models = ["--models", "lda", "qda", "nb", "rda", "logistic"]
    printed = subprocess.check_output([*FIT, *models], env=environment, text=True)
    assert "full Sigma_k" in printed and "\\u" not in printed


def test_a_terminal_sees_the_progress_of_slow_fits(run, monkeypatch):
    monkeypatch.setattr(console, "_QUIET_SECONDS", -1)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    _, out, err = run("fit", "--example", "iris", "--models", "logistic", "--folds", "3")
    assert "Fitting: " in err and "Cross-validating: " in err and "Fitting" not in out
