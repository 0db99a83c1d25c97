"""A day's counts as packed records, with the documents behind each.

Records go by a hash of the term's key, so workers need no shared vocabulary. They are split into shards, so that
one term's history reads a sixty-fourth of each day.
"""

from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from wotd.core.corpus import Bags

SHARDS = 64
WORD_SHARD = SHARDS  # holds Corpus.words, which only the reference needs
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
    found: Records = records[records["code"] == code]
    return found


def documents(counts: bytes, postings: bytes, code: np.uint64) -> Ids:
    """The ids of the documents that hold one term."""
    records = np.frombuffer(counts, RECORD)
    ids: Ids = np.frombuffer(postings, POSTING)[np.repeat(records["code"] == code, records["documents"])]
    return ids
