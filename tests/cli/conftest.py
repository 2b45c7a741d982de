import json

import pytest

from pgm_explorer.cli import main


@pytest.fixture
def run(capsys):
    """Runs a command, and gives its exit status, standard output and standard error."""

    def ran(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return ran


@pytest.fixture
def report(run):
    """The strict JSON of a command that must succeed."""

    def reported(*arguments):
        status, out, err = run(*arguments, "--json")
        assert status == 0, err
        return json.loads(out, parse_constant=pytest.fail)

    return reported
