"""The research corpora: Reuters-21578, and AQUAINT, Gigaword and the other TREC collections."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from wotd.ingest import limits
from wotd.ingest.cleaning import unescape, unwrap
from wotd.ingest.dates import date_in
from wotd.ingest.files import File
from wotd.ingest.records import Item, Options, Skipped, Unusable

TAG = re.compile(r"</?[a-zA-Z!][^<>]*>")
CLOCK = re.compile(r"(?<![\d:])(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d)?")


def read_reuters(file: File, options: Options) -> Iterator[Item | Skipped]:
    return _records(file, "REUTERS", _reuters)


def read_trec(file: File, options: Options) -> Iterator[Item | Skipped]:
    return _records(file, "DOC", partial(_trec, source=options.source))


def _reuters(place: str, record: str) -> Item:
    title, text = _element(record, "TITLE"), _element(record, "BODY")
    if not title and not text:  # TYPE="UNPROC": the wire text as it came, headline first
        title, _, text = re.sub(r"&#\d;", "", _element(record, "TEXT")).strip().partition("\n")
    text = re.sub(r"\n ?reuters?$", "", text.replace("&#3;", "").rstrip(), flags=re.I)
    day, _, rest = _element(record, "DATE").strip().partition(" ")
    number = re.search(r'NEWID="(\d+)"', record)
    published = f"{day} {_clock(rest)}".strip()
    return Item(place, _plain(title), _plain(text), published, number[1] if number else "", source="Reuters")


def _trec(place: str, record: str, source: str) -> Item:
    attribute = re.match(r'<DOC\s[^<>]*?\bid="([^"]*)"', record, re.I)
    number = attribute[1] if attribute else _element(record, "DOCNO").strip()
    title = _element(record, "HEADLINE", "HEAD", "HL", "TITLE", "TI").replace("\n", " ")
    text = _element(record, "LP", "LEADPARA") + "\n\n" + _element(record, "TEXT")
    agency = re.match(r"[A-Za-z]*", number)
    published = _trec_date(number, " ".join(TAG.sub(" ", _element(record, "DATE_TIME", "DATE", "DD")).split()))
    source = source or (agency[0] if agency else "")
    return Item(place, _plain(title).replace("\n", " "), _plain(text), published, number, source=source)


def _trec_date(number: str, written: str) -> str:
    """Each agency writes dates in its own order, but nearly all put the day into the document's number."""
    if re.match(r"\d{4}-\d\d-\d\d", written):
        return written
    if day := date_in(number):
        return f"{day} {_clock(written)}".strip()
    if short := re.match(r"LA(\d{4})(\d\d)-", number):
        return f"19{short[2]}{short[1]}"
    if short := re.match(r"[A-Z]+([89]\d{5})-", number) or re.fullmatch(r"([89]\d{5})", written):
        return f"19{short[1]}"
    return written


def _clock(text: str) -> str:
    found = CLOCK.search(text)
    return found[0] if found else ""


def _records(file: File, tag: str, item: Callable[[str, str], Item]) -> Iterator[Item | Skipped]:
    edge = re.compile(rf"(<{tag}(?:\s[^<>]*)?>|</{tag}>)", re.I)
    place, pieces, size = "", list[str](), 0
    for number, line in enumerate(file.lines(), 1):
        for n, piece in enumerate(edge.split(line)):
            if n % 2 and piece[1] != "/":
                if pieces:
                    yield Skipped(place, f"</{tag}> is missing")
                place, pieces, size = f"line {number}", [piece], 0
            elif n % 2 and pieces:
                too_long = Skipped(place, f"longer than the limit of {limits.RECORD_CHARACTERS:,} characters")
                yield too_long if size > limits.RECORD_CHARACTERS else item(place, "".join(pieces))
                pieces = []
            elif n % 2:
                yield Skipped(f"line {number}", f"<{tag}> is missing")
            elif pieces and (size := size + len(piece)) <= limits.RECORD_CHARACTERS:
                pieces.append(piece)
    if pieces:
        yield Skipped(place, f"</{tag}> is missing")
    if not place:
        raise Unusable("no <DOC> or <REUTERS> record in this SGML")


def _element(record: str, *names: str) -> str:
    """What the first of these elements holds; all of it, if it occurs more than once."""
    for name in names:
        if parts := re.split(rf"<{name}(?:\s[^<>]*)?>", record, flags=re.I)[1:]:
            return "\n\n".join(re.split(f"</{name}>", part, maxsplit=1, flags=re.I)[0] for part in parts)
    return ""


def _plain(sgml: str) -> str:
    """Entities that HTML does not know, such as &Cx1f; and &QL;, are typesetting codes."""
    sgml = re.sub(r"<ANNOTATION>[^<]*</ANNOTATION>", "", sgml)
    paragraphs = re.split(r"</?P>", sgml, flags=re.I)
    text = "\n".join(" ".join(p.split()) for p in paragraphs) if len(paragraphs) > 1 else unwrap(sgml)
    text = unescape(TAG.sub(" ", text).replace("&hyph;", "-").replace("&MD;", "—"))
    return re.sub(r"&[A-Za-z]\w{1,9};", " ", text).replace("``", "“").replace("''", "”")
