"""A file gives the same records in any encoding, or a message that names the cause."""

import pytest

from tests.ingest.web import item, rss
from wotd.models import Document

TITLE = "Паром опоздал"
UNDECLARED = {
    "a.csv": f"title,date\nPlain,2025-03-18\n{TITLE},2025-03-18\n",
    "a.jsonl": f'{{"title": "{TITLE}", "date": "2025-03-18"}}',
    "a.txt": TITLE,
    "a.rss": rss(item(TITLE)),
    "a.html": f"<html><head><title>{TITLE}</title></head><body><article><p>It is late.</p></article></body></html>",
}


def titles():
    return set(Document.objects.values_list("title", flat=True))


@pytest.mark.parametrize("name", UNDECLARED)
def test_a_guess_is_shown_with_its_remedy(wotd, save, name):
    path = save(name, UNDECLARED[name].encode("cp1251"))
    said = wotd("import", path, "--dry-run")
    assert "is not UTF-8, and was read as Windows-1252" in said
    assert "Ïàðîì" in said
    assert "--encoding" in said
    assert "--encoding" not in wotd("import", path, "--encoding", "windows-1251")
    assert TITLE in titles()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", UNDECLARED["a.csv"].encode()),
        ("a.csv", UNDECLARED["a.csv"].encode("utf-16")),
        ("a.rss", UNDECLARED["a.rss"].replace("UTF-8", "KOI8-R").encode("koi8-r")),
        *(
            ("a.html", UNDECLARED["a.html"].replace("<head>", '<head><meta charset="koi8-r">').encode(encoding))
            for encoding in ("koi8-r", "utf-8")
        ),
    ],
    ids=["utf-8", "utf-16", "declared feed", "declared page", "page saved as utf-8"],
)
def test_unicode_and_declared_encodings_need_no_word(wotd, save, name, content):
    assert "--encoding" not in wotd("import", save(name, content))
    assert TITLE in titles()


def test_a_stray_byte_garbles_no_other_line(wotd, save):
    rows = "title,date,url\nCafé,2025-03-18,https://quay.example/café\n".encode() + b"It\x92s late,2025-03-18,\n"
    assert "line 3 is not UTF-8" in wotd("import", save("a.csv", rows))
    assert dict(Document.objects.values_list("title", "url")) == {"Café": "https://quay.example/café", "It’s late": ""}


@pytest.mark.parametrize(("encoding", "named", "end"), [("mac-roman", "", "\r"), ("utf-16-le", "utf-16-le", "\n")])
def test_lines_end_as_their_encoding_has_it(records_in, encoding, named, end):
    rows = end.join(["date,title", "2025-03-18,Café", "2025-03-18,Crème"])
    assert [record.title for record in records_in("a.csv", rows.encode(encoding), encoding=named)] == ["Café", "Crème"]


def test_a_page_that_declares_latin_1_keeps_its_quotes(records_in):
    text = "Ireland’s ferry won’t sail in 2019–2020, and costs €5."
    page = f'<html><head><meta charset="ISO-8859-1"></head><body><article><p>{text}</p></article></body></html>'
    assert [record.text for record in records_in("a.html", page.encode("cp1252"))] == [text]
