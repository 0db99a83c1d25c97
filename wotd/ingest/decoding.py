"""From bytes to text. Nothing in the bytes tells one 8-bit encoding from another, so a guess is never kept quiet."""

import json
import re
from typing import Any, NamedTuple

from wotd.ingest.records import Unusable

META = re.compile(rb"<meta\s[^<>]{0,200}?charset=[\"']?([\w-]+)", re.I)
GUESSES = {"sloppy-windows-1252": "Windows-1252", "macroman": "Mac Roman"}


class Decoded(NamedTuple):
    text: str
    guess: str = ""  # the encoding that was assumed, if it was neither Unicode nor declared


def plain(data: bytes) -> Decoded:
    import ftfy

    text, encoding = ftfy.guess_bytes(data)
    return Decoded(text, GUESSES.get(encoding, ""))


def xml(data: bytes, charset: str = "") -> Decoded:
    """By a byte-order mark, the server's `charset` or the XML declaration (RFC 7303), which is dropped."""
    from feedparser.encodings import convert_to_utf8

    if (wide := json.detect_encoding(data)) != "utf-8":
        return Decoded(_undeclared(data.decode(wide, "replace")))
    # feedparser seeks the declared encoding in all of the first line, in cubic time, so that line is kept short.
    data = re.sub(rb"\A(<\?[^>]{0,200}>?)?", rb"\1\n", data.lstrip())
    headers = {"content-type": f"application/xml; charset={charset}"} if charset else {}
    outcome: dict[str, Any] = {}
    try:
        text = convert_to_utf8(headers, data, outcome).decode()
        if not (outcome.get("bozo") and outcome["encoding"] in ("windows-1252", "iso-8859-2")):
            return Decoded(_undeclared(text))
        # Often one stray byte has garbled it all. After parsing, which trims the second half of an à, is too late.
        import ftfy

        text, guess = plain(data)
    except ValueError as error:
        raise Unusable("its text is in no encoding that can be read") from error
    return Decoded(_undeclared("<".join(map(ftfy.fix_encoding, text.split("<")))), guess)


def html(data: bytes, charset: str = "") -> Decoded:
    """A page that is saved as UTF-8 keeps its old declaration, so that counts only for other bytes."""
    if not (decoded := plain(data)).guess:
        return decoded
    from ftfy.fixes import fix_c1_controls

    declared = META.search(data)
    text, guess = xml(data, charset or (declared[1].decode() if declared else ""))
    return Decoded(fix_c1_controls(text), guess)  # on the web, "ISO-8859-1" means Windows-1252


def _undeclared(text: str) -> str:
    return re.sub(r"\A\s*(?:<\?xml[^>]*>\s*)?", "", text)
