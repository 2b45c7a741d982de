from pathlib import Path

from pgm_explorer.gui.settings import settings, state_folder


def test_the_tests_keep_out_of_the_users_folders(tmp_path_factory, monkeypatch):
    def inside():
        places = (Path(settings().fileName()), state_folder())
        return [place.is_relative_to(tmp_path_factory.getbasetemp()) for place in places]

    monkeypatch.undo()
    assert inside() == [True, True]
    monkeypatch.delenv("PGM_EXPLORER_TEST_HOME")
    assert inside() == [False, False] and state_folder().name == "pgm-explorer"
