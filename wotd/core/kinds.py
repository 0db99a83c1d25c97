"""The classes of term."""

from enum import IntEnum


class Kind(IntEnum):
    """Stored as numbers, so existing values never change. Everything from PERSON up is a name."""

    NOUN = 0
    VERB = 1
    ADJECTIVE = 2
    PHRASE = 3
    PERSON = 4
    ORGANISATION = 5
    PLACE = 6
    OTHER = 7
