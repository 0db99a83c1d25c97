"""A day's counts as packed records, with the documents behind each.

Records go by a hash of the term's key, so workers need no shared vocabulary. They are split into shards, so that
one term's history reads a sixty-fourth of each day.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from wotd.core.corpus import Bags

SHARDS = 64
WORD_SHARD = SHARDS  # its counts are of Corpus.words, for the reference; its postings are the `recurring` terms'
RECORD = np.dtype([("code", "<u8"), ("category", "<u4"), ("documents", "<u4"), ("occurrences", "<u4")])
POSTING = np.dtype("<i8")

Records = NDArray[np.void]
Ids = NDArray[np.int64]


def codes(keys: Iterable[str]) -> NDArray[np.uint64]:
    return np.frombuffer(b"".join([blake2b(key.encode(), digest_size=8).digest() for key in keys]), "<u8")


def shard_of(code: NDArray[np.uint64]) -> Ids:
    return (code // np.uint64(2**64 // SHARDS)).astype(np.int64)


def count(bags: "Bags", code: NDArray[np.uint64], categories: Ids) -> tuple[Records, Ids]:
    """A record per term and category, in order of code, and the rows behind each record in turn."""
    order = np.argsort(code)
    by_category = np.argsort(categories, kind="stable")
    counts = bags.counts[by_category].tocsc()[:, order]
    rows, terms = by_category[counts.indices], np.repeat(code[order], np.diff(counts.indptr))
    first = np.ones(len(rows), bool)
    first[1:] = (terms[1:] != terms[:-1]) | (np.diff(categories[rows]) != 0)
    starts = np.flatnonzero(first)
    records = np.zeros(len(starts), RECORD)
    records["code"], records["category"] = terms[starts], categories[rows[starts]]
    records["documents"] = np.diff(starts, append=len(rows))
    records["occurrences"] = np.add.reduceat(counts.data, starts)
    return records, rows


def shards(records: Records, documents: Ids) -> Iterator[tuple[int, bytes, bytes]]:
    """Each shard that has any records: its number, its counts and its postings."""
    bounds = np.searchsorted(shard_of(records["code"]), np.arange(SHARDS + 1))
    offsets = np.concatenate([[0], np.cumsum(records["documents"], dtype=np.int64)])[bounds]
    for shard in np.flatnonzero(np.diff(bounds)).tolist():
        postings = documents[offsets[shard] : offsets[shard + 1]].astype(POSTING)
        yield shard, records[bounds[shard] : bounds[shard + 1]].tobytes(), postings.tobytes()


def find(counts: bytes, code: np.uint64) -> Records:
    """One term's records in a shard."""
    records = np.frombuffer(counts, RECORD)
    codes = records["code"]
    found: Records = records[bisect_left(codes, code) : bisect_right(codes, code)]
    return found


def documents(counts: bytes, postings: bytes, code: np.uint64) -> Ids:
    """The ids of the documents that hold one term."""
    records = np.frombuffer(counts, RECORD)
    ids: Ids = np.frombuffer(postings, POSTING)[np.repeat(records["code"] == code, records["documents"])]
    return ids


def recurring(records: Records, rows: Ids, ids: Ids) -> bytes:
    """The documents of each term that is in several, packed tightly, since `overlap` has to read them all."""
    codes, terms = np.unique(records["code"], return_inverse=True)
    sizes = np.bincount(terms, records["documents"], len(codes)).astype(np.int64)
    parts = [len(ids), (sizes > 1).sum()], ids, codes[sizes > 1], sizes[sizes > 1], rows[np.repeat(sizes > 1, sizes)]
    return b"".join(np.asarray(part, kind).tobytes() for part, kind in zip(parts, _layout(len(ids)), strict=True))


def _layout(documents: int) -> tuple[str, ...]:
    """The types of: the numbers of documents and terms, the ids, the codes, each term's size, and its rows."""
    row = "<u2" if documents < 2**16 else "<u4"
    return "<u4", "<i8", "<u8", row, row


def overlap(packed: bytes, chosen: Sequence[int]) -> tuple[Ids, Ids, Ids]:
    """The terms that several chosen documents share: their signed codes, and how many of these and of all hold each."""
    documents, terms = np.frombuffer(packed, "<u4", 2).tolist()
    parts: list[NDArray[Any]] = []
    for kind, length in zip(_layout(documents), (2, documents, terms, terms, -1), strict=True):
        parts.append(np.frombuffer(packed, kind, length, sum(part.nbytes for part in parts)))
    _, ids, codes, sizes, rows = parts
    overall = sizes.astype(np.int64)
    hits = np.flatnonzero(np.isin(ids, chosen).take(rows))
    within = np.bincount(overall.cumsum().searchsorted(hits, "right"), minlength=terms)
    shared = np.flatnonzero(within > 1)
    return codes[shared].view("<i8"), within[shared], overall[shared]
