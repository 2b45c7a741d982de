"""Random tables in random dialects, and damaged bytes."""

import csv
import io
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from pgm_explorer.base.errors import InputError
from pgm_explorer.scene.io.tables import scene_notes, scene_of_table
from pgm_explorer.tables.documents.reading import read_documents
from pgm_explorer.tables.selection import select
from tests.tables.books import ods, rewritten, xls, xlsx
from tests.tables.raw.test_dialects import NAMED, UNNAMED
from tests.tables.trees import HEADER, TREES, body, read, rows_of, table, triples

CLASSES = ["oak", "Föhre", "red, tall", 'a "b"', "x;y", "None", "it's", "<b>", "7", "two words"]
FORMS = ["{!r}", "{:.2f}", "{:.3f}", "{:,.2f}", "{:.6e}", "{:+.4f}"]


@st.composite
def written_tables(draw):
    """Draw the bytes of a table, the rows that it holds, and how many it must skip."""
    random = draw(st.randoms(use_true_random=True, note_method_calls=False))
    pick = random.choice
    separator, comma, minus = pick(",;\t| "), pick([False, True]), pick("--−")
    width, names = random.randint(2, 5), random.sample(CLASSES, random.randint(2, 4))
    forms = [pick(FORMS) for _ in range(width)]
    scales = [10 ** random.randint(-1, 6) for _ in range(width)]
    place, header, index = pick([0, width]), pick([True, True, False]), pick([False, True])
    gap = pick(["NA", "?", "#DIV/0!"] + [""] * (separator != " "))

    lines, expected, skipped = [], [], 0
    for i in range(random.randint(12, 40)):
        values = [random.gauss(0, scale) if i != 5 else 0.5 for scale in scales]
        cells = [form.format(value) for form, value in zip(forms, values, strict=True)]
        values = [float(cell.replace(",", "")) for cell in cells]
        cells = [cell.replace("-", minus) for cell in cells]
        if comma:
            cells = [cell.translate(str.maketrans(".,", ",.")) for cell in cells]
        name = names[i % len(names)]
        if i != 5 and random.random() < 0.08:
            cells[random.randrange(width)] = gap
            skipped += 1
        else:
            expected.append((*values, name))
        cells.insert(place, name)
        lines.append([str(i)] * index + cells + [""] * (separator != " " and width == 3))
    if header:
        titles = [f"size {j}" for j in range(width)]
        titles.insert(place, "kind")
        titles = ["id"] * index + titles
        if pick([False, True]):
            lines.insert(random.randrange(1, len(lines)), titles)
        if pick([False, True]):
            lines.insert(0, ["-" if title in ("id", "kind") else "cm" for title in titles])
        lines.insert(0, titles)
    lines.insert(random.randrange(len(lines)), [])

    end = pick(["\n", "\r\n", "\r"])
    text = io.StringIO()
    text.write(pick(["", "", "Survey of trees" + end, "# made, by; hand" + end * 2]))
    quoting = pick([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(text, delimiter=separator, lineterminator=end, quoting=quoting).writerows(lines)
    encoding = pick(["utf-8", "utf-8-sig", "utf-16"] + ["cp1252"] * (minus == "-"))
    # One accented word among numbers is too little for chardet to be sure of the code page.
    given = encoding if encoding == "cp1252" else None
    return text.getvalue().encode(encoding), given, expected, skipped


@settings(max_examples=200)
@given(written_tables())
def test_a_random_table_in_a_random_dialect_reads_back(written):
    data, encoding, expected, skipped = written
    rows = read(data, ["all"], encoding=encoding)
    assert (triples(rows), rows.skipped) == (expected, skipped)


NUMBERS = st.floats(-1e12, 1e12).map(lambda x: float(f"{x:.12g}"))


@settings(max_examples=60)
@given(
    st.sampled_from([xlsx, ods, xls]),
    st.lists(st.tuples(NUMBERS, NUMBERS, st.sampled_from(CLASSES[:5])), min_size=4, max_size=30),
    st.sampled_from([[], [()], [("Survey of trees",), ()]]),
    st.integers(0, 3),
)
def test_a_random_workbook_reads_back(book, rows, top, margin):
    sheet = [(None,) * margin + row for row in [*top, ("x", "y", "class"), *rows]]
    result = read(book(Data=sheet), ["x", "y"])
    assert (triples(result), result.label_name, result.skipped) == (rows, "class", 0)


WORDS = ["see", "you", "soon,", "win", "cash;", "it's", '"free"', "12", "a|b", "#1", "café", "好"]


@settings(max_examples=200)
@given(st.randoms(use_true_random=True))
def test_random_documents_in_a_random_dialect_read_back(tmp_path_factory, random):
    pick = random.choice
    labels = pick([["ham", "spam"], ["0", "1"], ["bad", "so so", "very good"]])
    rows = [
        (labels[i % len(labels)], " ".join(["the", *random.choices(WORDS, k=pick([2, 5, 40]))]))
        for i in range(random.randint(12, 40))
    ]
    rows[3] = (rows[3][0], rows[3][1] + pick(["", "\nand a second line"]))
    expected = {label: [text for row_label, text in rows if row_label == label] for label in labels}
    header = pick([[], [("label", "text")], [("Urteil", "Nachricht")], [("v1", "v2")]])
    order, quoting = pick([1, -1]), pick([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    path = tmp_path_factory.getbasetemp() / "documents.txt"
    with path.open("w", encoding=pick(["utf-8", "utf-8-sig", "utf-16"]), newline="") as file:
        writer = csv.writer(file, delimiter=pick(",;\t|"), quoting=quoting)
        writer.writerows(row[::order] for row in header + rows)
    result = read_documents(path)
    assert (result.texts, result.skipped) == (expected, 0)


@settings(max_examples=300)
@given(st.sampled_from(",;\t|"), st.integers(1, 22), st.text("\"',;\t| #%{}@()-.e0\\", max_size=12))
def test_a_line_of_rubbish_costs_no_other_row(separator, at, rubbish):
    lines = (HEADER + body() * 3).replace(",", separator).splitlines()
    lines.insert(1 + at, rubbish)
    result = triples(read("\n".join(lines), ["width", "height"], "kind"))
    assert [row for row in result if row in TREES] == TREES * 3 and len(result) <= 25


SHEET = [("width", "height", "kind"), *TREES]
BOOKS = [xlsx(Data=SHEET), ods(Data=SHEET)]
SOUND = [data if isinstance(data, bytes) else data.encode() for data in (NAMED | UNNAMED).values()]
SCRAPS = [bytes([byte]) for byte in b"\"',;\t\n\r #%{}@()-.e0\\\0\xff"] + [
    b"",
    b"1e999",
    b"\xc2\xb2",
]


def opens(data):
    """Return False for a refusal. Any other error fails the test."""
    try:
        whole = table(data)
        selection = select(whole)
        rows, scene = rows_of(whole), scene_of_table(whole, selection)
    except InputError:
        return False
    assert len(rows.labels) + rows.skipped == len(whole.lines) == scene.points.count
    scene_notes(whole, selection)
    return True


def damaged(sound, random, times):
    data = bytearray(sound)
    for _ in range(times):
        at = random.randrange(len(data) + 1)
        scrap = random.choice([*SCRAPS, random.randbytes(2), data[at // 2 : at // 2 + 9]])
        data[at : at + random.choice([0, 1, 1, 5, 30])] = scrap
    return bytes(data)


def test_most_text_files_survive_one_fault():
    random = Random(0)
    survived = [opens(damaged(sound, random, 1)) for sound in SOUND * 3]
    assert sum(survived) > 0.8 * len(survived)


@settings(max_examples=600)
@given(st.sampled_from([*SOUND, *BOOKS, xls(Data=SHEET)]), st.randoms(use_true_random=True))
def test_damaged_bytes_give_a_result_or_a_refusal(sound, random):
    assert opens(sound)
    data = damaged(sound, random, random.choice([1, 3, 10, 40]))
    opens(data[: random.choice([None, random.randrange(len(data) + 1)])])


@settings(max_examples=60)
@given(
    st.sampled_from(BOOKS),
    st.sampled_from([b'"', b"<", b"1", b"2.5", b'r="', b"table", b"row", b"A"]),
    st.sampled_from([b"", b"99999", b"<", b"-1", b"\xff", b"ZZZZZZ"]),
)
def test_damage_inside_a_workbook_gives_a_result_or_a_refusal(book, old, new):
    assert opens(rewritten(book, old, old))
    opens(rewritten(book, old, new))
