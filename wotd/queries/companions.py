"""The terms that occur together in some documents."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from wotd.core import tally
from wotd.core.kinds import Kind
from wotd.models import Tally
from wotd.queries.prepared import Rows, prepared
from wotd.queries.terms import visible

CANDIDATES = 80  # terms that are looked up by name


class Companion(NamedTuple):
    key: str
    label: str
    is_name: bool
    documents: int


@prepared
def _recurring(run: int) -> Rows:
    return Tally.objects.filter(run=run, shard=tally.WORD_SHARD).values_list("postings")


@prepared
def _coded(codes: Collection[int], day: date) -> Rows:
    return visible(day).filter(code__in=codes).values_list("code", "key", "label", "kind")


def companions(run: int, day: date, documents: Sequence[int], apart_from: str = "") -> list[Companion]:
    """The terms that are typical of some documents, best first.

    They are ranked by cosine, shared² / overall, which passes over words that are common everywhere.
    """
    packed = next((postings for (postings,) in _recurring(run)), None)
    if not packed:
        return []
    codes, within, overall = tally.overlap(packed, documents)
    best = np.argsort(-(within**2) / overall, kind="stable")[:CANDIDATES]
    shared = dict(zip(codes[best].tolist(), within[best].tolist(), strict=True))
    rows = {code: rest for code, *rest in _coded(shared, day)}
    taken: dict[str, list[set[str]]] = defaultdict(list)

    def is_new(key: str) -> bool:
        """One slot per thing: of two terms, one of which has all the words of the other, the first stays."""
        parts = set(key.lower().split("-"))
        if any(parts <= other or other <= parts for part in parts for other in taken[part]):
            return False
        for part in parts:
            taken[part].append(parts)
        return True

    is_new(apart_from)
    named = ((*rows[code], number) for code, number in shared.items() if code in rows)
    return [Companion(key, label, kind >= Kind.PERSON, number) for key, label, kind, number in named if is_new(key)]
