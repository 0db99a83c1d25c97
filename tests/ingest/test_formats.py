import gzip
import io
import json
import tarfile
import zipfile
from datetime import datetime

import openpyxl
import pytest

from tests.ingest.web import item, rss
from wotd.ingest import Record, Skipped, Unusable, limits, read

TITLE, TEXT = "Café closes", "The owner’s rent rose, by €400."
OBJECT = {"title": TITLE, "text": TEXT, "published": "2025-03-18T10:00:00Z"}
LINE = json.dumps(OBJECT)
CSV = f'title,text,date\n{TITLE},"{TEXT}",2025-03-18 10:00\n'


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(name, content):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz") as archive:
        member = tarfile.TarInfo(name)
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


def workbook():
    book = openpyxl.Workbook()
    book.active.append(["Notes on this export"])
    sheet = book.create_sheet()
    for row in (
        ["Clippings"],
        [],
        [None, "Date", "Headline", "Body"],
        [None, datetime.fromisoformat("2025-03-18T10"), TITLE, TEXT],
    ):
        sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


FILES = {
    "plain.jsonl": f"\ufeff{LINE}\r\n\r\n",
    "powershell.jsonl": LINE.encode("utf-16"),
    "array.jsonl": json.dumps([OBJECT], indent=1),
    "array.json": f"// exported\n[{LINE},]",
    "answer.json": json.dumps({"status": "ok", "response": {"results": [OBJECT]}}),
    "listing.json": json.dumps({"title": "Export", "date": "2025-04-01", "data": [OBJECT]}),
    "blog.json": json.dumps([{"title": {"rendered": TITLE}, "content": {"rendered": TEXT}, "date": 1742292000}]),
    "frame.json": json.dumps({key: {"0": value} for key, value in OBJECT.items()}),
    "split.json": json.dumps({"columns": list(OBJECT), "data": [list(OBJECT.values())]}),
    "search.jsonl": json.dumps({"_id": "x", "_source": OBJECT}),
    "plain.CSV": CSV,
    "windows.csv": CSV.replace("\n", "\r\n").encode("cp1252"),
    "mac.csv": CSV.replace("\n", "\r"),
    "excel.csv": f"\ufeffsep=;\nTitle: clippings;;\n;;\n HEADLINE ;Body;Publish_Date;\n"
    f"{TITLE};{TEXT};18.03.2025 10:00;\n;;\n",
    "clock.tsv": f"date\ttime\theadline\tcontent\n18/03/2025\t10:00\t{TITLE}\t{TEXT}\n",
    "unicode.txt": f"title\ttext\tdate\r\n{TITLE}\t{TEXT}\t45734.41666667\r\n".encode("utf-16"),
    "book.xlsx": workbook(),
    "feed.rss": rss(item(TITLE, TEXT)),
    "wide.rss": rss(item(TITLE, TEXT)).replace("UTF-8", "UTF-16").encode("utf-16"),
    "caption.rss": rss(item(TITLE, TEXT, **{"media:description": "A long caption of a picture. " * 9})),
    "picture.atom": f'<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>{TITLE}</title><summary>{TEXT}</summary>'
    f'<content type="image/png">{"QUJD" * 50}</content><updated>2025-03-18T10:00:00Z</updated></entry></feed>',
    "warning.xml": "\n<b>Warning</b>: headers sent\n" + rss(item(TITLE, TEXT)),
    "stray.rss": rss(item(TITLE, TEXT)).encode().replace(b"Quay", b"Qu\xe9y"),
    "stray-and-quotes.rss": rss(item(TITLE, TEXT)).encode().replace(b"Quay", b"\x92 \xe2\x80\x9d"),
    "feed.rdf": '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/" '
    f'xmlns:dc="http://purl.org/dc/elements/1.1/"><channel/><item><title>{TITLE}</title><description>{TEXT}'
    "</description><dc:date>2025-03-18T11:00:00+01:00</dc:date></item></rdf:RDF>",
    "atom": f'<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>{TITLE}</title><summary>Rent.</summary>'
    f'<content type="xhtml"><div><p>{TEXT}</p></div></content><updated>2025-03-18T10:00:00Z</updated></entry></feed>',
    "feed.json": json.dumps(
        {
            "version": "https://jsonfeed.org/version/1.1",
            "title": "Quay News",
            "items": [
                {"id": 1, "title": TITLE, "content_html": f"<p>{TEXT}</p>", "date_published": OBJECT["published"]}
            ],
        }
    ),
    "19980601_APW": "<DOC>\n<DOCNO> APW20250318.0001 </DOCNO>\n<DATE_TIME> 03/18/2025 10:00:00 </DATE_TIME>\n"
    f"<HEADLINE>{TITLE} &QL;</HEADLINE>\n<TEXT>\n\tThe owner’s rent\nrose, by €400.\n</TEXT><TRAILER>x</TRAILER>"
    "</DOC>",
    "reut.sgm": '<!DOCTYPE lewis SYSTEM "lewis.dtd">\n<REUTERS NEWID="1"><DATE>18-MAR-2025 10:00:00.79</DATE>'
    f"<TEXT>&#2;<TITLE>{TITLE}</TITLE><BODY>The owner’s rent\nrose, by €400.\n Reuter\n&#3;</BODY></TEXT></REUTERS>",
    "page.html": f'<html><head><meta charset="utf-8"><title>{TITLE}</title><meta property="article:published_time" '
    f'content="2025-03-18T11:00:00+01:00"></head><body><nav>Home</nav><article><p>{TEXT}</p></article>',
    "news.csv.gz": gzip.compress(CSV.encode()),
    "news.zip": zipped(
        {"a/b.jsonl.gz": gzip.compress(LINE.encode()), "README.txt": "Hi", "__MACOSX/._b": "", "c.png": "x"}
    ),
    "news.tgz": tarred("news.csv", CSV.encode()),
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_record(records_in, name):
    [record] = records_in(name, FILES[name])
    assert (record.title, record.text, str(record.published)) == (TITLE, TEXT, "2025-03-18 10:00:00+00:00")


@pytest.mark.parametrize("article", [OBJECT, {"id": "a1", "title": TITLE, "summary": TEXT, "date": "2025-03-18"}])
def test_an_article_that_lists_others_is_kept_with_them(records_in, article):
    related = {"title": "Rents rise", "date": "2025-03-01"}
    found = records_in("a.json", json.dumps(article | {"items": [related]}))
    assert [record.title for record in found] == [TITLE, "Rents rise"]


def test_a_collection_is_no_article(records_in):
    collection = {"id": "c1", "title": "Clippings", "description": "Of March", "date": "2025-03-01"}
    assert [record.title for record in records_in("a.json", json.dumps(collection | {"articles": [OBJECT]}))] == [TITLE]


def test_a_feed_may_speak_of_its_own_elements(records_in):
    title = "How to use media:description"
    assert [record.title for record in records_in("a.rss", rss(item(title)))] == [title]


def test_a_table_above_the_header_is_reported(save):
    skipped, record = read(save("a.csv", f"title,date\nRents rise,2025-03-01\n{CSV}"))
    assert (skipped.place, record.title) == ("line 1", TITLE)
    assert "line 3" in skipped.reason


def test_a_folder_of_text_files(save, tmp_path):
    save("2025/03/18/cafe.txt", "Café closes\n\nThe rent\nrose.\n\nIt is sold.\n")
    save("2025/.hidden.txt", "Not news")
    [record] = read(tmp_path)
    assert (record.title, record.text, str(record.published.date())) == (
        TITLE,
        "The rent rose.\nIt is sold.",
        "2025-03-18",
    )


def test_an_exports_words_for_nothing_are_empty_cells(records_in):
    [record] = records_in("a.csv", "title,date,id,source,category\nNone,2025-03-18,NULL,N/A,NaN\n")
    assert (record.title, record.id, record.source, record.category) == ("None", "", "Imported", "")


def test_a_later_date_settles_an_earlier_one(records_in):
    rows = "title,date\nFirst,03/04/2025\n" + "More,2025-01-01\n" * 50 + "Last,25/04/2025\n"
    assert str(records_in("a.csv", rows)[0].published.date()) == "2025-04-03"


def test_columns_and_encoding_can_be_named(records_in):
    data = "Заголовок,Когда,category\nПаром,2025-03-18,x\n".encode("cp1251")
    columns = {"title": "заголовок", "published": "Когда", "category": ""}
    [record] = records_in("a.csv", data, columns=columns, encoding="cp1251")
    assert (record.title, record.category) == ("Паром", "")


def test_a_long_cell_and_a_late_windows_byte(records_in):
    found = records_in("a.csv", f'text,date\n"{"tide " * 100_000}",2025-03-18\nCaf\xe9,2025-03-18\n'.encode("latin-1"))
    assert [len(found[0].text), found[1].text] == [499_999, "Café"]


def test_a_bad_row_takes_no_other_with_it(records_in):
    rows = [
        "title,text,date",
        'One,"two\nlines",2025-03-18',
        '"Quoted" start,fine,2025-03-18',
        'Open,"never closed, and more,2025-03-18',
        'After,"a, b",2025-03-18',
        "Comma,a, b,2025-03-18",
        "Dateless,text,soon",
        ",,2025-03-18",
    ]
    found = records_in("a.csv", "\n".join(rows))
    assert [r.title for r in found if isinstance(r, Record)] == ["One", '"Quoted" start', "After"]
    assert [r.place for r in found if isinstance(r, Skipped)] == ["line 5", "line 7", "line 8", "line 9"]


def test_bad_json_lines_are_named(records_in):
    too_long = json.dumps({**OBJECT, "text": "x" * limits.RECORD_CHARACTERS})
    lines = ['{"title": "cut', LINE, "7", '{"title": "No date"}', '{"a":' * 50_000, too_long, LINE]
    found = records_in("a.jsonl", "\n".join(lines))
    causes = ["line 1: not valid JSON", "line 3: not a JSON", "line 4: no date", "line 5: nested", "line 6: longer"]
    skipped = [str(r) for r in found if isinstance(r, Skipped)]
    assert len(found) == 7
    assert all(said.startswith(cause) for said, cause in zip(skipped, causes, strict=True))


def test_a_broken_record_in_an_array_is_skipped_alone(records_in):
    first, broken, last = records_in("a.json", f'[\n  {LINE},\n  {{"title": oops}},\n  {LINE}\n]')
    assert (first.title, broken.place, last.title) == (TITLE, "line 3", TITLE)


def test_a_malformed_feed_keeps_its_words(records_in):
    feed = rss(item("Q&A in città", "<![CDATA[AT&T ” był]]>", link="https://quay.example/?a=1&copy=2"))
    [record] = records_in("a.rss", feed.encode().replace(b"Quay", b"\x92"))
    assert (record.title, record.text, record.url) == ("Q&A in città", "AT&T ” był", "https://quay.example/?a=1&copy=2")


def test_files_that_are_cut_short_say_so(records_in):
    *kept, last = records_in("a.rss", rss(item("One"), item("Two"))[:-60])
    assert ([record.title for record in kept], str(last)) == (["One"], "item 2: the feed is cut short here")
    assert "ends" in str(records_in("a.json", f"[{LINE},")[-1])


REFUSED = {
    "ambiguous.csv": ("title,date\nA,03/04/2025\nB,05/06/2025", "line 2.*--day-first"),
    "amounts.csv": ("when,amount\n2025-03-18,4", "no text or title column among 'when', 'amount'"),
    "dateless.csv": ("title,text\nA,B", "no date column.*--date"),
    "empty.jsonl": ("", "empty"),
    "page.rss": ("<!doctype html><html><body>Just a moment</body></html>", "not a feed"),
    "crowded.rss": (rss("<item " + " ".join(f'a{n}=""' for n in range(201)) + "/>"), "200 attributes"),
    "list.opml": ("<opml><body/></opml>", "wotd feeds import"),
    "old.xls": (b"\xd0\xcf\x11\xe0" + bytes(100), "save it as"),
    "broken.json": (f"[\n{LINE[:20]}\n", "line 2: not valid JSON"),
    "deep.json": ("[" * 100_000 + "{}", "nested deeper"),
    "cut.jsonl.gz": (gzip.compress(LINE.encode() * 9)[:-20], "cut short"),
    "bomb.gz": (gzip.compress(bytes(3_000_000)), "expands past"),
    "bomb.zip": (zipped({"a.txt": bytes(3_000_000)}), "expands past"),
    "bomb.xlsx": (zipped({"[Content_Types].xml": bytes(3_000_000)}), "expands past"),
    "onion.gz": (gzip.compress(gzip.compress(gzip.compress(gzip.compress(b"x")))), "nested deeper"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_an_unusable_file_is_refused_with_its_cause(save, monkeypatch, name):
    monkeypatch.setattr(limits, "ARCHIVE_FREE_BYTES", limits.MB)
    content, cause = REFUSED[name]
    with pytest.raises(Unusable, match=cause):
        next(read(save(name, content)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_entities_are_never_expanded(records_in, save, encoding):
    secret = save("secret", "PRIVATE")
    doctype = f'<!DOCTYPE rss [\n<!ENTITY a "EXPANDED">\n<!ENTITY b SYSTEM "{secret.as_uri()}">\n]>\n<rss'
    feed = rss(item("Kept", "&a; &b; &#xD800;&#99999999999;")).replace("<rss", doctype).replace("UTF-8", encoding)
    [record] = records_in("a.rss", feed.encode(encoding))
    assert record.title == "Kept"
    assert "EXPANDED" not in record.text
    assert "PRIVATE" not in record.text
