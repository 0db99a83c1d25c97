"""Whatever the bytes, a reader gives clean records, named skips or a refusal; and what was written is read back."""

import csv
import io
import json
import tempfile
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone
from email.utils import format_datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.ingest.test_formats import FILES
from tests.ingest.web import item, rss
from wotd.ingest import Record, Skipped, Unusable, read
from wotd.ingest.cleaning import clean_text
from wotd.ingest.dates import parse_date
from wotd.ingest.links import clean_link

SPLINTERS = [
    *'"\\,;\t\r\n\0<>[]{}&',
    "&#0;",
    "&#xD800;",
    "\\ud800",
    "<![CDATA[",
    "</item>",
    "<DOC>",
    "<p>",
    "1e999",
    "Ã©",
]
splinters = st.sampled_from(SPLINTERS)
awkward = st.lists(splinters | st.text(max_size=5)).map("".join)
edits = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 9), splinters.map(str.encode) | st.binary(max_size=3)), max_size=4
)


def read_bytes(name, data):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, name)).write_bytes(data)
        return list(read(path))


def check(record):
    for value in record.title, record.text, record.id, record.url, record.source, record.category:
        assert b"\0" not in value.encode()  # PostgreSQL takes neither NUL nor a lone surrogate
    assert record.title or record.text
    assert record.url == "" or record.url.startswith(("http://", "https://"))
    assert record.published is None or record.published.tzinfo is UTC


@pytest.mark.parametrize("name", FILES)
@settings(max_examples=12)
@given(edits)
def test_a_damaged_file_never_crashes_a_reader(name, edits):
    data = bytearray(FILES[name].encode() if isinstance(FILES[name], str) else FILES[name])
    for where, length, new in edits:
        at = int(where * len(data))
        data[at : at + length] = new
    with suppress(Unusable):
        for record in read_bytes(name, data):
            if isinstance(record, Record):
                check(record)


@given(st.lists(awkward.filter(clean_text), min_size=1, max_size=5), st.sampled_from(",;\t|"))
def test_tables_and_json_give_back_what_was_written(texts, delimiter):
    rows = [{"text": text, "date": "2025-03-18"} for text in texts]
    writer = csv.DictWriter(table := io.StringIO(), ["text", "date"], delimiter=delimiter)
    writer.writeheader()
    writer.writerows(rows)
    expected = [clean_text(text).split() for text in texts]
    for name, content in ("a.csv", table.getvalue()), ("a.json", json.dumps(rows)):
        assert [record.text.split() for record in read_bytes(name, content.encode())] == expected


@given(st.datetimes(datetime.fromisoformat("1980-01-01"), datetime.fromisoformat("2030-01-01")), st.integers(-48, 56))
def test_a_moment_survives_its_usual_spellings(naive, quarters):
    moment = naive.replace(microsecond=0, tzinfo=timezone(timedelta(minutes=15 * quarters)))
    for written in moment.isoformat(), format_datetime(moment), f"{moment:%d/%m/%Y %H:%M:%S %z}", moment.timestamp():
        assert parse_date(written, day_first=True) == moment


@given(awkward)
def test_a_clean_link_stays_as_it_is(tail):
    link = clean_link(f"https://quay.example/{tail}")
    assert link.isprintable()
    assert clean_link(link) == link


FOUND = {
    "attributes.rss": '<rss><channel><link>x</link><links a="b"/><item><title>Kept</title></item></channel></rss>',
    "unclosed.atom": '<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>Kept</title><summary>A</summary<entry>'
    '<content type="x"><div>B</div></content></entry></feed>',
    "declaration.rss": "<?xml "
    + 'encoding="' * 30_000
    + ">\n<rss><channel><item><title>Kept</title></item></channel></rss>",
    "sign-off.sgm": f"<REUTERS><DATE>1-MAR-1987</DATE><TITLE>Kept</TITLE><BODY>\nreuter{' ' * 300_000}x</REUTERS>",
    "accents.txt": "Kept\nA" + "\u0301\u0316" * 300_000,
    "home.json": json.dumps(
        {
            "version": "https://jsonfeed.org/version/1",
            "home_page_url": "https://quay.example/" + "a/" * 500_000,
            "items": [{"id": number, "title": "Kept", "url": "b"} for number in range(1000)],
        }
    ),
}


@pytest.mark.parametrize("name", FOUND)
def test_inputs_that_once_crashed_or_hung_a_reader(name):
    assert read_bytes(name, FOUND[name].encode())[0].title == "Kept"


DAY = "2025-03-18"
A, B = ({"title": title, "date": DAY} for title in "AB")
TWO_RECORDS = {
    "lists.json": json.dumps({"title": ["A", "B"], "date": [DAY, DAY]}),
    "sparse.json": json.dumps({"id": {"0": "first"}, "title": {"0": "A", "1": "B"}, "date": {"0": DAY, "1": DAY}}),
    "two-lists.json": json.dumps({"items": [], "articles": [A], "posts": [B]}),
    "array-line.jsonl": f"{json.dumps(A)}\n{json.dumps([B])}",
    "unquoted.tsv": f'title\tdate\ttext\nA\t{DAY}\t"Late, he said\nB\t{DAY}\tand left"\n',
    "wrapped-heading.csv": f'"Title\n(English)",date\nA,{DAY}\nB,{DAY}\n',
    "heading-twice.csv": f"title,title,date\nA,,{DAY}\n,B,{DAY}\n",
}


@pytest.mark.parametrize("name", TWO_RECORDS)
def test_inputs_that_once_lost_a_record(name):
    assert [record.title for record in read_bytes(name, TWO_RECORDS[name].encode())] == ["A", "B"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.rss", rss(item("A", "<![CDATA[never closed"), item("B"))),
        ("a.sgm", "<DOC><DOCNO>Q20250318</DOCNO><HL>A</HL></DOC>\n<DO><HL>B</HL></DOC>"),
    ],
)
def test_a_record_that_damage_hides_is_named(name, content):
    kept, lost = read_bytes(name, content.encode())
    assert (kept.title, type(lost)) == ("A", Skipped)
