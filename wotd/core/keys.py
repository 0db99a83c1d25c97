"""Term keys: the folded spellings that identify a term from day to day and serve as its address."""

import re
import unicodedata

MAX_LENGTH = 100

# Letters that have no decomposition, and the one piece of punctuation that an address cannot hold.
_LETTERS = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'", "‘": "'", "ʼ": "'", "/": "~"}
)
_ACCENTS = re.compile(r"(?<=[a-z])[\u0300-\u036f]+")
_DROPPED = re.compile(r"'s\b|'|(?<!\d)\.|\.(?!\d)")
_WORD = re.compile(r"[^\W_](?:[^\W_]|[.~&+#\u0300-\u036f\u0900-\u0dff\u0e00-\u0e7f])*")


def folded_words(text: str) -> list[str]:
    """The words of a text in lower case, without accents, possessives or the dots of initials."""
    text = text.casefold()
    if text.isascii():
        if text.replace(" ", "").isalnum():
            return text.split()
    else:
        text = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text).lower()))
    return _WORD.findall(_DROPPED.sub("", text.translate(_LETTERS)))


def word_key(text: str) -> str:
    """The key of a common word or phrase, given in its dictionary form: "Travel ban" is "travel-ban"."""
    return "-".join(folded_words(text))[:MAX_LENGTH].rstrip("-")


def name_key(text: str) -> str:
    """The key of a name: "Sam Altman’s" is "Sam-Altman", "U.S." is "Us" and "9/11" is "9~11"."""
    return "-".join(map(str.capitalize, folded_words(text)))[:MAX_LENGTH].rstrip("-")
