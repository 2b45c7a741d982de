import pytest

from pgm_explorer.models.words.bags import words_of
from pgm_explorer.tables.documents.reading import read_documents


def bags(texts):
    return {name: [sorted(words_of(text)) for text in group] for name, group in texts.items()}


WANTED = {"ham": [["lunch", "noon", "noon"], ["lunch"]], "spam": [["noon", "win"], ["win", "win"]]}


@pytest.mark.parametrize(
    "text",
    [
        "id,lunch,noon,win,class\n1,1,2,0,ham\n2,1,0,0,ham\n3,0,1,1,spam\n4,0,0,2,spam\n",
        "__label__ham lunch noon, noon\n__label__ham , lunch\n"
        "__label__spam noon win\n__label__spam __label__x win win\n",
    ],
)
def test_counts_and_fasttext_lines_are_documents(tmp_path, text):
    (tmp_path / "a.txt").write_text(text)
    assert bags(read_documents(tmp_path / "a.txt").texts) == WANTED
