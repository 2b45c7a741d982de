import unicodedata

import pytest

from pgm_explorer.models.words.bags import splitting_notes, word_spans, words_of
from pgm_explorer.tables.documents.reading import read_documents


def bags(found):
    return {name: [sorted(words_of(text)) for text in texts] for name, texts in found.texts.items()}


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
    assert bags(read_documents(tmp_path / "a.txt")) == WANTED


def test_a_train_folder_holds_the_classes(tmp_path):
    for name in ("train/ham", "train/spam", "test/ham"):
        (tmp_path / name).mkdir(parents=True)
        (tmp_path / name / "a.txt").write_text(name)
    found = read_documents(tmp_path)
    assert (
        found.texts == {"ham": ["train/ham"], "spam": ["train/spam"]} and "test" in found.notes[0]
    )


def test_marks_belong_to_their_words():
    text = unicodedata.normalize("NFD", "Été à Noël ข้าวผัด")
    assert words_of(text) == [word for _, _, word in word_spans(text)] == ["été", "noël", "ข้าวผัด"]


def test_notes_say_what_splitting_into_words_loses():
    assert "no spaces" in splitting_notes(["今天的比赛非常精彩", "这家餐厅很好吃"])[0]
    assert "one letter" in splitting_notes(["a b c", "vitamin c"])[0]
    assert not splitting_notes(
        ["I think that we should have a long lunch today at the usual place by noon"]
    )
