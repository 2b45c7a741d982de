import unicodedata

from pgm_explorer.models.words.bags import splitting_notes, word_spans, words_of


def test_marks_belong_to_their_words():
    text = unicodedata.normalize("NFD", "Été à Noël ข้าวผัด")
    assert words_of(text) == [word for _, _, word in word_spans(text)] == ["été", "noël", "ข้าวผัด"]


def test_notes_say_what_splitting_into_words_loses():
    assert "no spaces" in splitting_notes(["今天的比赛非常精彩", "这家餐厅很好吃"])[0]
    assert "one letter" in splitting_notes(["a b c", "vitamin c"])[0]
    assert not splitting_notes(
        ["I think that we should have a long lunch today at the usual place by noon"]
    )
