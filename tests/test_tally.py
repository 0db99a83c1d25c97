import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import csr_array

from wotd.core import tally
from wotd.core.corpus import Bags
from wotd.core.packing import pack, unpack
from wotd.core.words.reference import PastDay, gather

matrices = arrays(np.int32, st.tuples(st.integers(0, 6), st.integers(0, 6)), elements=st.integers(0, 3))


def bags_of(counts):
    leads = csr_array(counts // 2)
    return Bags([f"é{n}" for n in range(counts.shape[1])], csr_array(counts), leads, leads)


@given(matrices)
def test_a_term_leads_back_to_its_documents(counts):
    bags = bags_of(counts)
    codes = tally.codes(bags.keys)
    records, rows = tally.count(bags, codes, np.arange(len(counts)) % 3)
    shards = {number: data for number, *data in tally.shards(records, rows + 100)}
    for code, shard, column in zip(codes, tally.shard_of(codes), counts.T, strict=True):
        packed, postings = shards.get(shard, (b"", b""))
        assert sorted(tally.documents(packed, postings, code)) == list(np.flatnonzero(column) + 100)
        assert tally.find(packed, code)["occurrences"].sum() == column.sum()


@given(matrices, st.sets(st.integers(0, 6)), st.sampled_from([6, 2**16]))
def test_terms_shared_by_some_documents_are_counted(counts, chosen, documents):
    bags = bags_of(counts)
    codes = tally.codes(bags.keys)
    records, rows = tally.count(bags, codes, np.arange(len(counts)) % 3)
    packed = tally.recurring(records, rows, 100 + np.arange(documents))
    within = (counts[[row for row in chosen if row < len(counts)]] > 0).sum(axis=0)
    expected = zip(codes.view("<i8"), within, (counts > 0).sum(axis=0), strict=True)
    found = tally.overlap(packed, [100 + row for row in chosen])
    assert sorted(zip(*found, strict=True)) == sorted(row for row in expected if row[1] > 1)


@given(matrices)
def test_the_reference_sums_days_by_category(counts):
    bags, categories = bags_of(counts), np.arange(len(counts)) % 3
    codes = tally.codes(bags.keys)
    records, _ = tally.count(bags, codes, categories)
    reference = gather([PastDay(records, records[:0], {})] * 2, codes, codes, [0, 1, 2])
    for category in range(3):
        inside = counts[categories == category]
        assert list(reference.documents[:, category]) == list(2 * (inside > 0).sum(axis=0))
        assert list(reference.occurrences[:, category]) == list(2 * inside.sum(axis=0))


@given(matrices)
def test_packing_loses_nothing(counts):
    bags = bags_of(counts)
    again = unpack(Bags, pack(bags))
    assert again.keys == bags.keys
    assert np.array_equal(again.counts.toarray(), counts)
