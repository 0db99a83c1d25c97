"""One reader per format. To add a format, write a `Reader` and name it in `reader_for`."""

import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import Protocol

from wotd.ingest.files import UTF_16, File
from wotd.ingest.readers.feeds import PAGE, ROOT, read_feed
from wotd.ingest.readers.json import read_json, read_json_lines
from wotd.ingest.readers.pages import read_html, read_text
from wotd.ingest.readers.sgml import read_reuters, read_trec
from wotd.ingest.readers.tables import is_table, read_csv, read_xlsx
from wotd.ingest.records import Item, Options, Skipped, Unusable


class Reader(Protocol):
    def __call__(self, file: File, options: Options, /) -> Iterator[Item | Skipped]:
        """Yield the file's records as it spells them, or raise Unusable. Cleaning and dates come after."""


BY_SUFFIX: dict[str, Reader] = {
    **dict.fromkeys([".jsonl", ".ndjson"], read_json_lines),
    **dict.fromkeys([".csv", ".tsv", ".tab"], read_csv),
    **dict.fromkeys([".rss", ".atom", ".rdf", ".xml"], read_feed),
    **dict.fromkeys([".html", ".htm", ".xhtml"], read_html),
    **dict.fromkeys([".txt", ".text", ".md", ""], read_text),
    **dict.fromkeys([".sgm", ".sgml"], read_trec),
    ".json": read_json,
}
NOT_NEWS = {"readme", "license", "licence", "copying", "changelog"}
FORMATS = "JSON Lines, JSON, CSV, TSV, xlsx, RSS, Atom, SGML, HTML or plain text"


def reader_for(file: File, options: Options) -> Reader | None:
    """The start of a file decides where it can, since names are often wrong; else its suffix does."""
    try:
        if file.named or PurePath(file.name.lower()).stem not in NOT_NEWS:
            return _choose(file, options)
    except Unusable:
        if file.named or (file.suffix and file.suffix in {*BY_SUFFIX, ".xlsx", ".xls", ".ods"}):
            raise
    return None


def _choose(file: File, options: Options) -> Reader:
    head = file.head()
    if head.startswith(b"PK\x03\x04") and file.suffix not in (".docx", ".pptx", ".odt", ".ods", ".epub"):
        return read_xlsx
    if head.startswith((b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0", b"{\\rtf")) or (
        b"\0\0" in head and re.search(rb"[\x01-\x08]", head) and not head.startswith(UTF_16)
    ):
        raise Unusable(f"not a format that can be read; save it as {FORMATS}")
    # The marks of every format are ASCII, so dropping the rest finds them in UTF-16 too.
    start = head.replace(b"\0", b"").decode("ascii", "ignore").lstrip()
    if not head.strip(b"\xef\xbb\xbf \t\r\n") and file.path.stat().st_size == len(head):
        raise Unusable("the file is empty")
    reader = BY_SUFFIX.get(file.suffix)
    if start.startswith("<"):
        if re.search(r"<REUTERS\b", start):
            return read_reuters
        if re.search(r"<DOC(?:>| id=)", start, re.I):
            return read_trec
        if re.search(r"<opml\b", start, re.I):
            raise Unusable("this is a list of feeds; subscribe to them with `wotd feeds import`")
        if (root := ROOT.search(start.encode())) and not PAGE.search(start.encode(), 0, root.start()):
            return read_feed
        if reader in (None, read_text) and re.search(r"<html\b", start, re.I):
            return read_html
    if reader in (None, read_text, read_feed, read_csv) and re.match(r'\[?\s*\{\s*"', start):
        return read_json
    if reader in (None, read_text) and is_table(file, options):
        return read_csv
    if reader is None:
        raise Unusable(f"not a format that can be read; save it as {FORMATS}")
    return reader
