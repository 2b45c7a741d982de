"""Random tables in random dialects, and damaged bytes."""

import csv
import io
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from pgm_explorer.base.errors import InputError
from pgm_explorer.scene.io.tables import scene_notes, scene_of_table
from pgm_explorer.tables.selection import labelled_rows, select
from tests.tables.books import ods, rewritten, xlsx
from tests.tables.raw.test_dialects import NAMED, UNNAMED
from tests.tables.trees import TREES, read, table, triples

CLASSES = ["oak", "Föhre", "red, tall", 'a "b"', "x;y", "None", "it's", "<b>", "7", "two words"]
FORMS = ["{!r}", "{:.2f}", "{:.3f}", "{:,.2f}", "{:.6e}", "{:+.4f}"]


@st.composite
def written_tables(draw):
    """The bytes of a table, the rows that it holds, and how many it must skip."""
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


SHEET = [("width", "height", "kind"), *TREES]
BOOKS = [xlsx(Data=SHEET), ods(Data=SHEET)]
SOUND = [data if isinstance(data, bytes) else data.encode() for data in (NAMED | UNNAMED).values()]
SCRAPS = [bytes([byte]) for byte in b"\"',;\t\n\r #%{}@()-.e0\\\0\xff"] + [
    b"",
    b"1e999",
    b"\xc2\xb2",
]


def opens_or_is_refused(data):
    with suppress(InputError):
        whole = table(data)
        selection = select(whole)
        rows = labelled_rows(whole, selection)
        assert len(rows.labels) + rows.skipped == len(whole.lines)
        scene_notes(whole, selection)
        assert scene_of_table(whole, selection).points.count == len(whole.lines)


@settings(max_examples=600)
@given(st.sampled_from(SOUND + BOOKS), st.randoms(use_true_random=True))
def test_damaged_bytes_give_a_result_or_a_refusal(sound, random):
    data = bytearray(sound)
    for _ in range(random.choice([1, 3, 10, 40])):
        at = random.randrange(len(data) + 1)
        scrap = random.choice([*SCRAPS, random.randbytes(2), data[at // 2 : at // 2 + 9]])
        data[at : at + random.choice([0, 1, 1, 5, 30])] = scrap
    opens_or_is_refused(bytes(data[: random.choice([None, random.randrange(len(data) + 1)])]))


@settings(max_examples=60)
@given(
    st.sampled_from(BOOKS),
    st.sampled_from([b'"', b"<", b"1", b"2.5", b'r="', b"table", b"row", b"A"]),
    st.sampled_from([b"", b"99999", b"<", b"-1", b"\xff", b"ZZZZZZ"]),
)
def test_damage_inside_a_workbook_gives_a_result_or_a_refusal(book, old, new):
    opens_or_is_refused(rewritten(book, old, new))
