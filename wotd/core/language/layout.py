"""Cuts documents into sentences, and marks the lines that tell of the publication and not of the news."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from wotd.core.arrays import Ints, Mask
from wotd.core.sentences import sentences

_NAME = r"[A-Z][\w.'’-]{0,30}"
_PLACE = rf"[A-Z][A-Z.'’/-]{{2,30}}(?: [A-Z.'’/-]{{2,30}}){{0,3}}(?:, ?{_NAME}(?: {_NAME}){{0,2}})?"
_DATE = r"(?:, [A-Z][a-z]{2,8}\.? \d\d?(?:, \d{4})?\.?)"
_AGENCY = r"(?:\([A-Z][\w .&-]{1,25}\)|/[A-Z]{2,12}/\.?)"
_DASH = r"(?:--|[—–]|-(?= ))"
_AUTHOR = rf"{_NAME}(?: {_NAME}){{1,2}}"
_BYLINE = rf"(?:By|BY|Door|Written by|Posted by) {_AUTHOR}(?:(?:,| and| en| &) {_AUTHOR}){{0,4}}"
OPENING = re.compile(
    rf"(?:{_BYLINE} )?(?:"
    rf"(?:{_PLACE}|{_NAME}(?:,? {_NAME}){{0,2}})?{_DATE}? ?{_AGENCY} ?{_DASH}"  # LONDON (Reuters) -
    rf"|{_PLACE}{_DATE} {_AGENCY}"  # MOSCOW, March 1. /TASS/.
    rf"|{_PLACE}{_DATE}? ?{_DASH}"  # ENSCHEDE -
    rf"|(?=[A-Z ]{{5}}){_PLACE}{_DATE}?:"  # KARACHI:
    rf"|{_NAME}(?: {_NAME})?, {_NAME}(?: {_NAME})? {_DASH}(?= ?[A-Z])"  # Diyarbakir, Turkey -
    rf"|(?:{_NAME} ){{0,2}}\(CNN\)"
    rf")|{_BYLINE}(?=$|\n| [|•·–-] )"
)
_CREDITED = r"(?:Photo(?:graph)?s?|Image|Picture|Illustration|Foto|Beeld|Credit|Source|Bron)(?: credits?| source)?"
_AGENCIES = r"(?:Getty Images|AFP|Reuters|REUTERS|AP Photo|AP|EPA|ANP|Shutterstock|Xinhua|Al Jazeera)"
CREDIT = re.compile(
    rf"[(\[](?:(?:{_CREDITED}(?::| by| courtesy| ?/)|(?:Additional r|R)eporting by|©)[^()\[\]]{{0,200}}"
    rf"|(?:[^()\[\]/]{{0,60}}/){{0,3}}{_AGENCIES}(?:/[^()\[\]]{{0,60}})?"
    rf"|(?:(?:{_AGENCIES}|dpa), ?){{1,5}}\w{{2,12}})[)\]]"
)
CREDIT_LINE = re.compile(
    rf"(?:{_CREDITED}(?::| by [A-Z]| courtesy)|(?:Additional r|R)eporting by|Editing by|Copyright (?:©|\(c\)|\d)|©)"
    r".{0,100}$|The post .{1,300} (?:appeared first|first appeared) on |submitted by /u/"
    r"|(?:Article|Comments) URL: |(?:Points|# Comments): \d+$"  # Hacker News
)
TITLE_TAIL = re.compile(r" (?:\| [^|]{1,60}|[-–—] [A-Z][^\s|]{0,30}(?: (?:[A-Z&][^\s|]{0,30}|of|the)){0,3})$")
# Only the end of a text is searched for these.
TEXT_TAIL = re.compile(
    r"Continue [Rr]eading\W*$|Read (?:[Mm]ore|the full|the rest|Full)[^!?]{0,40}$|Lees (?:verder|meer)[^.!?]{0,40}\W*$"
    r"|The post (?=.{1,300} (?:appeared first|first appeared) on )"
)


@dataclass(frozen=True)
class Layout:
    """The sentences of a batch of documents."""

    texts: list[str]
    document: Ints
    position: Ints
    clutter: Mask  # a byline, dateline or credit

    def fingerprints(self, sentences: Mask) -> NDArray[np.uint64]:
        texts = compress(self.texts, sentences.tolist())
        return np.frombuffer(b"".join([blake2b(text.encode(), digest_size=8).digest() for text in texts]), "<u8")


def lay_out(documents: Sequence[tuple[str, str]]) -> Layout:
    texts, rows = [], []
    for document, pair in enumerate(documents):
        title, text = map(_encodable, pair)
        for part in _title_parts(title):
            texts.append(part)
            rows += [document, 0, False]
        position = 0
        for part, clutter in _text_parts(text):
            position += not clutter
            texts.append(part)
            rows += [document, position or 1, clutter]
    columns = np.array(rows, np.intp).reshape(-1, 3).T
    return Layout(texts, columns[0], columns[1], columns[2].astype(bool))


def _encodable(text: str) -> str:
    """Without lone surrogates."""
    return (text if text.isascii() else text.encode(errors="replace").decode()).strip()


def _title_parts(title: str) -> list[str]:
    """A tail such as " - CNET" stands alone, so that its repetition can be seen. Even an empty title is a part."""
    tails: list[str] = []
    while len(tails) < 3 and (tail := TITLE_TAIL.search(title)):
        tails.insert(0, tail[0][3:])
        title = title[: tail.start()]
    return [title, *tails]


def _text_parts(text: str) -> Iterator[tuple[str, bool]]:
    if opening := OPENING.match(text):
        yield opening[0], True
        text = text[opening.end() :]
    if tail := TEXT_TAIL.search(text, max(0, len(text) - 400)):
        text = f"{text[: tail.start()]}\n{text[tail.start() :]}"
    text = text.replace("submitted by /u/", "\nsubmitted by /u/")
    credits = CREDIT.findall(text) if "(" in text or "[" in text else []
    for sentence in sentences(CREDIT.sub("\n", text) if credits else text):
        yield sentence, CREDIT_LINE.match(sentence) is not None
    for credit in credits:
        yield credit, True
