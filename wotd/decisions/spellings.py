"""From what an editor types to term keys, and from keys to what an editor reads."""

import re

from wotd.core.keys import name_key, word_key
from wotd.core.kinds import Kind
from wotd.decisions.log import Refused
from wotd.models import Entity, Term, Word
from wotd.queries.terms import resolve, unlisted

MOST_ITEMS = 1000


def items(typed: str) -> list[str]:
    found = [text.strip() for text in re.split(r"[,;\n]", typed.replace("\0", "")) if word_key(text)]
    if not 0 < len(found) <= MOST_ITEMS:
        raise Refused(f"Type between 1 and {MOST_ITEMS:,} words or names, separated by commas or lines.")
    return found


def keys_for(text: str) -> list[str]:
    """Capitals choose between a word and a name where the site knows both. What it does not know could be either."""
    both = [word_key(text), name_key(text)] if text.islower() else [name_key(text), word_key(text)]
    if known := next(filter(find, both), None):
        return [known]
    inflected = resolve(text)  # "elections" is counted as "election"; but a surname is not its bearer
    return [inflected.key] if inflected and inflected.kind < Kind.PERSON else both


def keys_like(key: str, typed: str) -> list[str]:
    """The keys of some spellings of a term, taken for names if the term is one."""
    term = find(key) or unlisted(key)
    found = [keys_for(text) for text in items(typed)]
    return [other for keys in found for other in keys if len(keys) == 1 or other.islower() == (term.kind < Kind.PERSON)]


def known_key(text: str) -> str:
    term = next(filter(None, map(find, keys_for(text))), None) or resolve(text)
    if not term:
        raise Refused(f"No published day lists “{text[:100]}”. Check the spelling, or add it as an alias instead.")
    return term.key


def find(key: str) -> Term | Word | Entity | None:
    """A rare term is in no vocabulary, though a run may have picked it."""
    return (
        Term.objects.filter(key=key).first()
        or Word.objects.filter(key=key).last()
        or Entity.objects.filter(key=key).last()
    )


def label_of(key: str) -> str:
    return str(find(key) or unlisted(key))
