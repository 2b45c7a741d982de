import subprocess
import sys
from pathlib import Path

import pytest
from scipy import sparse
from scipy.io import savemat

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import Cancelled
from pgm_explorer.tables.raw.formats import child_process
from pgm_explorer.tables.reading import read_table
from tests.tables.raw.formats.test_spss_stata import dta, sav

ROOT = Path(__file__).parents[4]
TREES = Path(__file__).with_name("r_files") / "trees.rds"


def replace_child(monkeypatch, arguments):
    """Run Python with `arguments(command)` in place of the reader, and list the processes."""
    children, start = [], subprocess.Popen

    def start_other(command, **settings):
        children.append(start([sys.executable, *arguments(command)], **settings))
        return children[-1]

    monkeypatch.setattr(subprocess, "Popen", start_other)
    return children


def test_the_libraries_are_never_imported_by_the_program_itself():
    script = (
        "import sys, pathlib; from pgm_explorer.tables.reading import read_table\n"
        "table = read_table(pathlib.Path(sys.argv[1]))\n"
        "assert table.columns[1].numbers[0] == 1.125\n"
        "assert not {'rdata', 'pandas', 'pyreadstat'} & {*sys.modules}"
    )
    subprocess.check_call([sys.executable, "-c", script, TREES], cwd=ROOT)


@pytest.mark.parametrize(("write", "program"), [(sav, "SPSS"), (dta, "Stata")])
def test_a_file_that_is_cut_short_is_called_damaged(write, program, tmp_path):
    path = tmp_path / "trees"
    path.write_bytes(write(path)[:300])
    with pytest.raises(InputError, match=f"trees is damaged.* If {program}"):
        read_table(path)


def test_a_matlab_file_is_read_unless_its_indices_are_damaged(tmp_path):
    matrix = sparse.csc_array([[1.5, 2.5], [3.5, 4.5], [5.5, 6.5]])
    savemat(path := tmp_path / "trees.mat", {"X": matrix})
    assert read_table(path).columns[1].numbers.tolist() == [2.5, 4.5, 6.5]
    matrix.indices[0] = 2**31 - 1
    savemat(path, {"X": matrix})
    with pytest.raises(InputError, match="is damaged"):
        read_table(path)


@pytest.mark.parametrize("script", ["import os; os._exit(139)", "while True: pass"])
def test_a_crash_or_an_endless_loop_in_the_library_is_a_refusal(script, monkeypatch):
    monkeypatch.setattr(child_process, "_PATIENCE_SECONDS", 0.3)
    children = replace_child(monkeypatch, lambda _: ["-c", script])
    with pytest.raises(InputError, match="damaged"):
        read_table(TREES)
    assert children[0].returncode is not None


def test_cancel_stops_the_child(monkeypatch):
    children = replace_child(monkeypatch, lambda _: ["-c", "while True: pass"])

    def cancel(_):
        if children:
            raise Cancelled

    with pytest.raises(Cancelled):
        read_table(TREES, progress=cancel)
    assert children[0].returncode is not None


def test_the_hook_of_the_stand_alone_app_serves_as_the_child(monkeypatch, tmp_path):
    sav(path := tmp_path / "trees.sav")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    replace_child(monkeypatch, lambda command: [ROOT / "packaging/reader_hook.py", *command[1:]])
    assert read_table(path).columns[-1].levels.names == ("Föhre", "oak")
