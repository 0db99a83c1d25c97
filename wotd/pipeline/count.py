"""Stores how many documents hold each term: the day's history, and the reference of the days after it."""

from hashlib import blake2b

import numpy as np

from wotd.core import tally
from wotd.models import Ending, Tally, Term
from wotd.models.bulk import insert
from wotd.models.locks import serial_transaction
from wotd.pipeline.work import Work

COMMON = 3  # documents that a term needs before it is offered to readers who search
BIGGEST = "excluded.documents >= wotd_term.documents OR excluded.peak = wotd_term.peak"  # a re-run may lower a count
TAKEN_IF = dict.fromkeys(["documents", "peak", "label", "kind", "spellings"], BIGGEST) | {
    "last_seen": "excluded.last_seen > wotd_term.last_seen"
}
UPDATES = ", ".join(
    f"{name} = CASE WHEN {condition} THEN excluded.{name} ELSE wotd_term.{name} END"
    for name, condition in TAKEN_IF.items()
)
DIFFERS = " OR ".join(  # so a re-run writes little
    f"({condition}) AND excluded.{name} <> wotd_term.{name}" for name, condition in TAKEN_IF.items()
)


def count(work: Work) -> None:
    corpus, categories = work.corpus, work.categories
    records, rows = tally.count(corpus.terms, work.term_codes, categories)
    word_records, _ = tally.count(corpus.words, work.word_codes, np.zeros_like(categories))
    shards = [
        *tally.shards(records, work.ids[rows]),
        (tally.WORD_SHARD, word_records.tobytes(), tally.recurring(records, rows, work.ids)),
    ]
    numbers, counts, postings = map(list, zip(*shards, strict=True))
    work.store(Tally, shard=numbers, counts=counts, postings=postings)
    documents, occurrences = np.bincount(categories), np.bincount(categories, corpus.terms.counts.sum(axis=1))
    totals = {
        str(category): [int(documents[category]), int(occurrences[category])] for category in np.unique(categories)
    }
    work.note(totals=totals, tally_digest=blake2b(records.tobytes(), digest_size=16).hexdigest())
    with serial_transaction():  # an editor's decision changes terms too, in another order
        remember_terms(work)


def endings(folded: list[str]) -> tuple[list[str], list[str]]:
    """Each key from each of its later words on, and beside that the key."""
    rows = sorted({(key.split("-", n)[-1], key) for key in folded for n in range(1, key.count("-") + 1)})
    return [text for text, _ in rows], [key for _, key in rows]


def remember_terms(work: Work) -> None:
    corpus = work.corpus
    documents = corpus.terms.counts.count_nonzero(axis=0)
    common = np.flatnonzero(documents >= COMMON).tolist()
    keys = [corpus.terms.keys[term] for term in common]
    folded = [key.lower()[:100] for key in keys]
    texts, owners = endings(folded)
    insert(Ending, text=texts, folded=owners, on_conflict="DO NOTHING")
    insert(
        Term,
        key=keys,
        code=work.term_codes[common].view("<i8"),
        folded=folded,
        label=[corpus.labels[term][:200] for term in common],
        kind=corpus.kinds[common],
        spellings=[corpus.spellings[term] for term in common],
        last_seen=work.run.day_id,
        peak=work.run.day_id,
        documents=documents[common],
        on_conflict=f'("key") DO UPDATE SET {UPDATES} WHERE {DIFFERS}',
    )
