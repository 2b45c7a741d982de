import csv

import openpyxl
import pytest

from pgm_explorer.base.errors import InputError
from pgm_explorer.tables.documents.reading import read_documents
from tests.corpora import MANNING, flat, spam_documents

AWKWARD = {
    "ham": ['"Hello there', "# not a comment, really", "Ok", 'he said "no', "12", "NA", "total"],
    "spam": ['Win "cash" now, now, now', 'ends with a quote"', "a;b|c", "£5 off\x85today"],
}


@pytest.fixture
def read(tmp_path):
    def reading(content, *columns, encoding="utf-8"):
        path = tmp_path / "documents"
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return read_documents(path, *columns)

    return reading


def lines(documents, form):
    return "".join(form.format(text=t, label=k) for t, k in zip(*flat(documents), strict=True))


@pytest.mark.parametrize("documents", [AWKWARD, MANNING, spam_documents()])
@pytest.mark.parametrize("form", ["{label}\t{text}\n", "{text}\t{label}\r\n"])
def test_headerless_lines_lose_no_row_and_no_quote(read, documents, form):
    result = read(lines(documents, form))
    assert (result.texts, result.skipped, result.notes) == (documents, 0, ())


@pytest.mark.parametrize("form", ["{label},{text}\n", "{text},{label}\n", "{label};{text}\n"])
@pytest.mark.parametrize("header", [False, True])
def test_commas_that_nobody_quoted_stay_in_the_text(read, form, header):
    start = form.format(label="label", text="text") * header
    assert read(start + lines(spam_documents(), form)).texts == spam_documents()


def test_a_first_row_with_a_class_of_its_own_is_not_a_header(read):
    result = read("no\tTokyo Japan\n" + lines({"yes": MANNING["yes"]}, "{label}\t{text}\n"))
    assert result.texts["no"] == ["Tokyo Japan"]


def test_a_tab_in_a_message_stays_there(read):
    result = read("ham\tsee\tyou soon\n" + lines(spam_documents(), "{label}\t{text}\n"))
    assert result.texts["ham"] == ["see\tyou soon"]


def test_a_stray_quote_in_a_csv_file_swallows_nothing(read):
    result = read('label,text\nham,"see you\nspam,win now\nham,fine thanks\nspam,"free, cash"\n')
    assert result.texts == {"ham": ["see you", "fine thanks"], "spam": ["win now", "free, cash"]}


def test_numbered_headings_empty_columns_and_windows_1252(read):
    rows = 'v1,v2,,,\nham,"Go on, then",,,\nspam,Win £100,,,\nham,He said, more,,\nham,Ok,,,\n'
    result = read(rows, encoding="cp1252")
    assert result.texts == {"ham": ["Go on, then", "He said", "Ok"], "spam": ["Win £100"]}
    assert result.chosen == ("v2", "v1")
    assert "Windows-1252" in result.notes[0] and "no name, in 1 row" in result.notes[-1]


@pytest.mark.parametrize("separator", ",;\t")
def test_quoted_cells_may_have_many_lines(tmp_path, separator):
    documents = {
        "0": ['Dull, "flat"\nand, well, long', "One, two\nthree, four, five", "x\n\ny z"],
        "1": ["Great; truly", "Fun " * 50_000 + "film"],
    }
    with (tmp_path / "reviews.csv").open("w", newline="") as file:
        rows = [(n, "2020", *row) for n, row in enumerate(zip(*flat(documents), strict=True))]
        csv.writer(file, delimiter=separator).writerows([("id", "year", "review", "liked"), *rows])
    assert read_documents(tmp_path / "reviews.csv").texts == documents


@pytest.mark.parametrize("header", ["text,spam", "Nachricht,Urteil", "0,1", "Category,Message"])
def test_a_header_is_told_from_a_document(read, header):
    rows = [(t, "0") for t in ("see you", "on my way")] + [(t, "1") for t in ("win big", "act now")]
    order = -1 if header.startswith("Category") else 1
    result = read("\n".join([header, *(",".join(row[::order]) for row in rows)]))
    assert result.texts == {"0": ["see you", "on my way"], "1": ["win big", "act now"]}


def test_columns_can_be_named_or_numbered(read):
    table = "title,body,topic,lang\nHi,how are you,chat,en\nSalut,tu vas bien,chat,fr\n"
    assert read(table, "title", "4").texts == {"en": ["Hi"], "fr": ["Salut"]}
    with pytest.raises(InputError, match="has no column nope"):
        read(table, "nope")


def test_empty_texts_stay_and_rows_with_no_class_are_reported(read):
    result = read("label\ttext\nham\t\nham\thi you\n\tlost words\nstray line\nspam\tbuy now\n")
    assert result.texts == {"ham": ["", "hi you"], "spam": ["buy now"]}
    assert result.skipped == 2 and "lines 4 and 5" in result.notes[-1]


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [("Sentence", "Class"), *zip(*flat(MANNING), strict=True)]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert read_documents(tmp_path / "a.xlsx").texts == MANNING


def test_arff(read):
    head = "@relation r\n@attribute words string\n@attribute verdict {a,b}\n@data\n"
    assert read(head + "'one, two',a\n'three four',b\n").texts == {
        "a": ["one, two"],
        "b": ["three four"],
    }


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("label,text\n", "no rows"),
        ("just some lines\nof plain prose\n", "needs two columns"),
        (b"\x89PNG\r\n\x1a\n\0\0", "picture"),
        ("x,y,class\n" + "1.5,2.5,a\n2.5,0.5,b\n" * 9, "no column that looks like documents"),
        ("".join(f"k{n}\tsome words {n}\n" for n in range(40)), "too many to be classes"),
    ],
)
def test_what_is_not_a_table_of_documents_is_refused(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_a_folder_with_mixed_encodings_and_clutter(tmp_path):
    files = {
        "sci.space/1": "Über den Mond".encode("latin-1"),
        "sci.space/old/2": "Орбита Луны".encode("utf-16"),
        "sci.space/.DS_Store": b"\0\0\0\1Bud1",
        "rec.autos/1": "Café racer\r\nclub".encode(),
        "rec.autos/2": b"",
        "rec.autos/photo.jpg": b"\xff\xd8\xff\xe0\0",
        ".git/HEAD": b"ref",
        "README": b"about",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    (tmp_path / "unused").mkdir()
    result = read_documents(tmp_path)
    assert result.texts == {
        "rec.autos": ["Café racer\nclub", ""],
        "sci.space": ["Über den Mond", "Орбита Луны"],
    }
    assert result.skipped == 1
    names = ("photo.jpg", "README", "unused", "1 file was read as Windows-1252", "UTF-16")
    for note, name in zip(result.notes, names, strict=True):
        assert name in note
    with pytest.raises(InputError, match="needs a subfolder"):
        read_documents(tmp_path / "rec.autos")


@pytest.mark.parametrize(
    ("start", "note"),
    [
        ("# Messages, version 2\nlabel,text\n", "1 line above"),
        ("label,text\nlabel,text\n", "1 row of types or repeated names"),
        ("Category,Text\nno yes,string\nclass,include=True\n", "2 rows of types"),
    ],
)
def test_what_goes_with_a_header_is_no_class(read, start, note):
    result = read(start + lines(MANNING, "{label},{text}\n"))
    assert result.texts == MANNING and note in result.notes[0]


def test_row_numbers_and_escaped_quotes_as_r_writes_them(read):
    result = read('"label"\t"text"\n"1"\t"a"\t"say \\"hi\\""\n"2"\t"b"\t"good bye"\n')
    assert result.texts == {"a": ['say "hi"'], "b": ["good bye"]}


def test_names_above_a_column_of_numbers_are_a_header(read):
    rows = [f"{i},{t},{k}\n" for i, (t, k) in enumerate(zip(*flat(MANNING), strict=True))]
    assert read("docID,words in document,in China?\n" + "".join(rows)).texts == MANNING


def test_a_short_first_document_among_a_few_is_not_a_header(read):
    result = read("a,red wine\nb,cold beer\nb,warm beer\nc,hot tea\nc,iced tea\n")
    assert result.texts["a"] == ["red wine"]


def test_times_are_not_taken_for_the_documents(read):
    form = "{label},Mon Apr 06 22:19:{{}} PDT 2009,{text}\n"
    assert read(lines(MANNING, form).format(*range(10, 14))).texts == MANNING


def test_json_lines_are_refused(read):
    with pytest.raises(InputError, match="JSON"):
        read('{"label":"a","text":"red wine"}\n{"label":"b","text":"hot tea"}\n')


TO_PREDICT = ("Win cash, now", "see you, then, at home", "call me later", "Hi Ann, all is well")


@pytest.mark.parametrize(
    ("header", "form"),
    [
        ("", "{text}\n"),
        ("text\n", '"{text}"\n'),
        ("body text\n", "{text}\n"),
        ("id,body text\n", '{n},"{text}"\n'),
        ("id,source,body text\n", '{n},web,"{text}"\n'),
        ("body text,verdict\n", '"{text}",\n'),
        ("label\ttext\n", "?\t{text}\n"),
        ("", "{n}\t{text}\n"),
    ],
)
def test_a_file_with_no_classes_gives_unlabelled_documents(tmp_path, header, form):
    texts = (*TO_PREDICT, "one more, please")
    path = tmp_path / "test.csv"
    path.write_text(header + "".join(form.format(n=n, text=t) for n, t in enumerate(texts)))
    documents = read_documents(path, like=("body text", "verdict"), classes_optional=True)
    assert (documents.texts, documents.unlabelled, documents.skipped) == ({}, texts, 0)


def test_plain_lines_that_all_have_a_comma_stay_whole(tmp_path):
    texts = ("Win cash, now", "see you, then", "call me, later on")
    (path := tmp_path / "test.txt").write_text("\n".join(texts))
    assert read_documents(path, classes_optional=True).unlabelled == texts


def test_optional_classes_are_read_where_there_are_some(tmp_path):
    (path := tmp_path / "test.tsv").write_text("spam\twin now\nham\tsee you\n\tcall me\n")
    documents = read_documents(path, classes_optional=True)
    assert documents.texts == {"ham": ["see you"], "spam": ["win now"]}
    assert documents.unlabelled == ("call me",)


@pytest.mark.parametrize("subfolder", ["", "unsup", "Unlabeled"])
def test_a_folder_with_no_classes_gives_unlabelled_documents(tmp_path, subfolder):
    (tmp_path / subfolder).mkdir(exist_ok=True)
    for n, text in enumerate(TO_PREDICT):
        (tmp_path / subfolder / f"{n}.txt").write_text(text)
    documents = read_documents(tmp_path, classes_optional=True)
    assert (documents.texts, documents.unlabelled) == ({}, TO_PREDICT)
    with pytest.raises(InputError, match="for each class"):
        read_documents(tmp_path)


def test_a_folder_of_unlabelled_documents_is_not_a_class(tmp_path):
    for name in ("neg", "pos", "unsup"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "1.txt").write_text(f"a {name} film")
    documents = read_documents(tmp_path)
    assert list(documents.texts) == ["neg", "pos"] and "unsup" in documents.notes[0]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("year", ["1999", "2000"]),
        ("posted", ["2024-01-05", "2024-02-05"]),
        ("part", ["train", "test"]),
        ("n_replies", ["0", "3"]),
        ("predicted_topic", ["tea", "wine"]),
        ("label", ["0", "1", "2"]),
    ],
)
def test_the_class_is_not_a_record_a_prediction_or_a_code(read, name, values):
    classes = ["beer", "tea", "wine"]
    rows = (f"{values[n % len(values)]},{classes[n % 3]},a cup of no{n}\n" for n in range(12))
    assert list(read(f"{name},group_id,contents\n" + "".join(rows)).texts) == classes


def test_the_other_candidates_for_the_class_are_named(read):
    rows = "".join(f"{'ab'[n % 2]},{'xyz'[n % 3]},a cup of no{n}\n" for n in range(12))
    assert "could also be shelf" in read("author,shelf,contents\n" + rows).notes[-1]
    assert "could also be" not in read("author,label,contents\n" + rows).notes[-1]


def test_the_note_on_a_guessed_encoding_quotes_a_word(read, tmp_path):
    text = "un café crème, très sucré"
    assert "café" in read(f"a\t{text}\nb\tdu lait\n", encoding="cp1252").notes[0]
    (tmp_path / "menu" / "a").mkdir(parents=True)
    (tmp_path / "menu" / "a" / "1.txt").write_text(text, "cp1252")
    assert "café" in read_documents(tmp_path / "menu").notes[0]
