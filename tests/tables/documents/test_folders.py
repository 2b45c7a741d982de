import shutil
from zipfile import ZipFile

import pytest

from pgm_explorer.base.errors import InputError
from pgm_explorer.tables.documents import folders
from pgm_explorer.tables.documents.reading import read_documents

FILES = {"ham/1.txt": "see you", "ham/old/2.txt": "<p>call me</p>", "spam/1.txt": "win now"}
TEXTS = {"ham": ["see you", "call me"], "spam": ["win now"]}


def zipped(folder, files):
    with ZipFile(folder / "mail.zip", "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return folder / "mail.zip"


@pytest.mark.parametrize("top", ["", "mail/", "mail/train/"])
def test_a_zipped_folder_is_read_as_a_folder(tmp_path, top):
    files = {top + name: text for name, text in FILES.items()}
    extras = {"__MACOSX/ham/._1.txt": "x", "README": "about", f"{top}unsup/1.txt": "hello"}
    assert read_documents(zipped(tmp_path, files | extras)).texts == TEXTS


def test_a_zip_of_tables_is_not_a_folder_of_documents(tmp_path):
    table = "label,text\nham,see you\nspam,win now\n"
    path = zipped(tmp_path, {"a/mail.csv": table, "b/notes.txt": "about"})
    documents = read_documents(path)
    assert documents.texts == {"ham": ["see you"], "spam": ["win now"]}
    assert "Read a/mail.csv" in documents.notes[0]


def test_one_document_of_a_tar_file_is_not_read_as_a_table(tmp_path):
    for name in ("ham/1", "ham/2", "spam/1", "spam/2"):
        (path := tmp_path / "mail" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text("Ann,see you soon\nBob,call me\n")
    shutil.make_archive(tmp_path / "mail", "gztar", tmp_path / "mail")
    with pytest.raises(InputError, match="holds folders of documents"):
        read_documents(tmp_path / "mail.tar.gz")


def test_a_zipped_folder_obeys_the_size_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "MAX_BYTES", 10)
    with pytest.raises(InputError, match="more text than the limit"):
        read_documents(zipped(tmp_path, FILES))


def test_a_damaged_member_is_skipped(tmp_path):
    path = zipped(tmp_path, FILES)
    path.write_bytes(path.read_bytes().replace(b"see you", b"sea you"))
    documents = read_documents(path)
    assert documents.skipped == 1 and "1.txt is damaged" in documents.notes[0]


@pytest.mark.parametrize(
    ("content", "kind"),
    [(rb"{\rtf1\ansi soup}", "RTF"), (b"PK\x03\x04\xff", "Word"), (b"%PDF-1.4", "PDF")],
)
def test_a_word_processors_files_are_refused_by_name(tmp_path, content, kind):
    for name in ("a", "b"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "note").write_bytes(content)
    with pytest.raises(InputError, match=f"{kind}.*Save it as plain text"):
        read_documents(tmp_path)


def test_a_train_folder_holds_the_classes(tmp_path):
    for name in ("train/ham", "train/spam", "test/ham"):
        (tmp_path / name).mkdir(parents=True)
        (tmp_path / name / "a.txt").write_text(name)
    result = read_documents(tmp_path)
    assert (
        result.texts == {"ham": ["train/ham"], "spam": ["train/spam"]} and "test" in result.notes[0]
    )
