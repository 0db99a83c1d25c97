from hypothesis import given
from hypothesis import strategies as st

from wotd.core.batches import batches


@given(st.lists(st.text(max_size=8)), st.integers(1, 20), st.integers(1, 5))
def test_batches_lose_nothing_and_end_as_soon_as_they_are_full(texts, full, most):
    def is_full(batch):
        return len("".join(batch)) >= full or len(batch) >= most

    found = list(batches(iter(texts), len, full, most))
    assert [text for batch in found for text in batch] == texts
    assert all(found)
    assert all(map(is_full, found[:-1]))
    assert not any(is_full(batch[:-1]) for batch in found)
