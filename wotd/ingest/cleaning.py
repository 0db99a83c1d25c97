"""From text as it arrives to plain text with one line per paragraph."""

import html.entities
import re
import threading
import unicodedata
from collections.abc import Iterator

from wotd.ingest import limits

BLOCKS = {
    "address", "article", "aside", "blockquote", "br", "caption", "dd", "details", "div", "dl", "dt", "figcaption",
    "figure", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li", "main", "nav", "ol", "p", "pre",
    "section", "summary", "table", "td", "th", "tr", "ul",
}  # fmt: skip
UNSEEN = {"audio", "button", "iframe", "noscript", "script", "select", "style", "svg", "template", "title", "video"}

# "<SRD>" and "x<y and y>z" are text. Markup has an end tag, an attribute, a comment or a tag that needs no end.
MARKUP = re.compile(r"</[a-z][\w:]*\s*>|<[a-z][\w:]*\s+[\w:-]+\s*=|<(?:br|p|hr|li|img)\s*/?>|<!--", re.I)
BLOCK = re.compile(rf"<(?:{'|'.join(sorted(BLOCKS))})[\s/>]", re.I)
ENTITY = re.compile(r"&(?:amp;)*(#\d{1,8}|#[xX][0-9a-fA-F]{1,8}|[a-zA-Z][a-zA-Z0-9]{1,31});")
# Terminal colours, controls, soft hyphens, zero-width spaces, byte-order marks and halves of surrogate pairs.
INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
MARKS = re.compile(r"([^\w\s]{100})")  # normalising takes time with the square of a run of accents
SPACES = re.compile("  +")
# ftfy's own test costs more than the rest of an import, so it sees only text with the shape of misread UTF-8.
TRAIL = "[\x80-\xbfŒœŠšŸŽžƒˆ˜–—‘’‚“”„†‡•…‰‹›€™]"
GARBLED = re.compile(f"[\x80-\x9fÂ-ôĂ‚√в](?:(?<=[\x80-\x9fÂÃ√])|(?<=[Â-ßĂ]){TRAIL}|{TRAIL}{TRAIL}|(?<=‚)Ä|Ђ)")

_thread = threading.local()


def clean_text(text: str) -> str:
    """Raises ValueError for markup that is nested past the limit."""
    if not text.isascii() and GARBLED.search(text):
        import ftfy

        text = "\n".join(map(ftfy.fix_encoding, text.split("\n")))
    if "&" in text and not MARKUP.search(text):
        text = unescape(text)  # which may uncover markup that was escaped once too often
    if "<" in text and MARKUP.search(text):
        text = unescape(_without_markup(INVISIBLE.sub("", text)))
    if not text.isprintable():
        text = "\n".join(filter(None, _lines(text)))
    text = SPACES.sub(" ", text).strip()
    if unicodedata.is_normalized("NFC", text):
        return text
    return "".join(unicodedata.normalize("NFC", piece) for piece in MARKS.split(text))


def clean_line(text: str) -> str:
    return clean_text(text).replace("\n", " ")


def unescape(text: str) -> str:
    """Unlike html.unescape, leaves "?a=1&copy=2" and "&notes;" alone."""
    return ENTITY.sub(_character, text)


def unwrap(text: str) -> str:
    """Join the lines of text that was wrapped at a margin, where a blank line or an indent starts a paragraph."""
    return "\n".join(" ".join(paragraph.split()) for paragraph in re.split(r"\n(?=[ \t]|\n)", text))


def _lines(text: str) -> Iterator[str]:
    for line in text.split("\n"):
        if line.isprintable():  # as nearly all are, and splitting a line into words is slow
            yield line.strip()
        else:
            yield from (" ".join(part.split()) for part in INVISIBLE.sub("", line).splitlines())


def _character(entity: re.Match[str]) -> str:
    name = entity[1]
    if name.startswith("#"):
        return html.unescape(f"&{name};").replace("\ufffd", "")
    return html.entities.html5.get(f"{name};", f"&{name};")


def _without_markup(markup: str) -> str:
    if not hasattr(_thread, "text"):
        _thread.text = _Text()  # kept, because only a full garbage collection frees a parser
    return str(_thread.text.of(markup))


class _Text:
    """Takes the HTML parser's events and keeps what a browser would show."""

    def __init__(self) -> None:
        from lxml import etree

        self.parser = etree.HTMLParser(target=self, huge_tree=True)

    def of(self, markup: str) -> str:
        self.keep_lines = not BLOCK.search(markup)
        self.pieces: list[str] = []
        self.depth = self.unseen = 0
        self.parser.feed(f"<body>{markup}")
        return str(self.parser.close())

    def start(self, tag: str, attributes: object) -> None:
        self._cross(tag, 1)
        if self.depth > limits.MARKUP_DEPTH:
            raise ValueError(f"markup is nested deeper than the limit of {limits.MARKUP_DEPTH:,}")

    def end(self, tag: str) -> None:
        self._cross(tag, -1)

    def data(self, text: str) -> None:
        if not self.unseen:
            self.pieces.append(text if self.keep_lines else text.replace("\n", " "))

    def close(self) -> str:
        return "".join(self.pieces)

    def _cross(self, tag: str, step: int) -> None:
        self.depth += step
        if tag in UNSEEN:
            self.unseen += step
        elif tag in BLOCKS:
            self.pieces.append("\n")
        elif tag == "img":
            self.pieces.append(" ")
