import pytest

from pgm_explorer.tables.documents.markup import remove_markup
from pgm_explorer.tables.documents.reading import read_documents


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ("Good.<br /><br />Very <b>g</b>ood", "Good. Very good"),
        ('See <a href="http://example.org">this</a> &amp; caf&eacute;', "See this & café"),
        ("<!DOCTYPE html><style>p {}</style><!-- x --><script>a<b</script><p>Hi", "Hi"),
        ('<?xml version="1.0"?><note><to>Ann</to><![CDATA[Hi]]></note>', "Ann Hi"),
    ],
)
def test_tags_are_removed(marked, plain):
    texts = [marked]
    assert "1 document" in remove_markup(texts)[0] and texts == [plain]


def test_brackets_in_plain_text_stay():
    plain = ["I <3 you", "a <b and c> d", "From <ann@example.org>", "R&D <forwarded>", "?a&copy=2"]
    texts = list(plain)
    assert (remove_markup(texts), texts) == ((), plain)


def test_entities_are_decoded_in_a_text_without_tags():
    texts = ["fish &amp; chips at Jo&#39;s caf&eacute;"]
    remove_markup(texts)
    assert texts == ["fish & chips at Jo's café"]


def test_the_cells_of_a_table_lose_their_tags(tmp_path):
    (path := tmp_path / "reviews.csv").write_text("text,label\nfine<br>film,pos\ndull film,neg\n")
    assert read_documents(path).texts == {"neg": ["dull film"], "pos": ["fine film"]}
