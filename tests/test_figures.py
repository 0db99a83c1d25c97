from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wotd import snippets
from wotd.models import Day, Term
from wotd.palette import PALETTE
from wotd.queries import counts, days
from wotd.queries.companions import companions
from wotd.queries.prepared import LONG, prepared
from wotd.queries.words import Pick
from wotd.views import charts, cloud


def luminance(colour):
    channels = np.array(list(bytes.fromhex(colour[1:]))) / 255
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722] + 0.05


def test_every_colour_meets_wcag_aa_on_the_tinted_paper():
    assert len(PALETTE) == 12
    for colour in PALETTE:
        assert luminance("#f6f2ea") / luminance(colour.light) >= 4.5, colour
        assert luminance(colour.dark) / luminance("#201f1d") >= 4.5, colour


@given(st.lists(st.tuples(st.text(min_size=1, max_size=25), st.floats(0, 1000)), min_size=1, max_size=40))
def test_a_cloud_has_each_word_once_and_no_line_overflows(scored):
    ranked = sorted(scored, key=lambda word: -word[1])
    words = [Pick(str(n), label, 1, 1, 0, score, n, False, 1, None, None) for n, (label, score) in enumerate(ranked)]
    lines = cloud.lines(words, {1: None})
    tags = sorted((tag for line in lines for tag in line), key=lambda tag: tag.word.rank)
    assert [tag.word for tag in tags] == words
    assert [tag.size for tag in tags] == sorted((tag.size for tag in tags), reverse=True)
    assert all(len(line) == 1 or sum(tag.width for tag in line) <= cloud.WIDTH + 1e-6 for line in lines)


def test_the_heaviest_word_is_in_the_middle():
    words = [Pick(str(n), "a word", 1, 1, 0, 100 / (n + 1), n, False, 1, None, None) for n in range(30)]
    lines = cloud.lines(words, {1: None})
    ((row, place, length),) = [
        (y, x, len(line)) for y, line in enumerate(lines) for x, tag in enumerate(line) if tag.word.rank == 0
    ]
    assert abs(row - (len(lines) - 1) / 2) <= 0.5
    assert abs(place - (length - 1) / 2) <= 0.5


def test_a_line_breaks_at_a_day_with_no_data():
    values = {date(2024, 3, 1): 10, date(2024, 3, 3): 0, date(2024, 3, 4): 5}
    line, _ = charts.Axis(date(2024, 3, 1), date(2024, 3, 4), list(values)).outlines(values, 10)
    assert line == "M0.0,0.0 125.0,0.0 250.0,0.0M500.0,100.0 625.0,100.0 875.0,50.0 1000.0,50.0"


@given(st.text("ab .\n", max_size=600), st.text("ab .\n", max_size=600))
def test_a_passage_is_short_and_holds_the_term(before, after):
    passage = snippets.passage(f"{before} Port Selwyn {after}", ["Port Selwyn"])
    assert "Port Selwyn" in passage
    assert len(passage) <= snippets.LENGTH + 4


@pytest.mark.parametrize(
    ("text", "spellings", "marked"),
    [
        ("Tell us, US", ["US"], "Tell us, <mark>US</mark>"),
        ("Tell us, US", ["US", "United States"], "Tell us, <mark>US</mark>"),
        ("Tax <b> taxi", ["tax"], "<mark>Tax</mark> &lt;b&gt; taxi"),
        ("C++ & amp", ["C++", "amp"], "<mark>C++</mark> &amp; <mark>amp</mark>"),
    ],
)
def test_highlighting(text, spellings, marked):
    assert snippets.highlight(text, spellings) == marked


def test_companions_are_counted_exactly(news):
    run = days.published_run(news[2]).pk
    documents = counts.documents_with("Marta-Okonski", [run])[run]
    found = companions(run, news[2], documents, "Marta-Okonski")
    assert "harbour" in found[0].label or "tax" in found[0].label
    for other in found:
        assert other.documents == len(set(documents) & set(counts.documents_with(other.key, [run])[run]))


def test_a_prepared_query_agrees_with_the_orm(news):
    def listed(keys, since, *, limit):
        found = Term.objects.filter(key__in=keys).exclude(label__contains="%s").order_by("key")
        return (found if since is None else found.filter(last_seen__gte=since)).values_list("key", "last_seen")[:limit]

    quick = prepared(listed)
    for keys in ([], ["Ines-Barros"], ["Ines-Barros", "Mount-Teral", "Marta-Okonski", "' OR 1 --"]):
        for since in (None, news[3]):
            assert quick(keys, since, limit=2) == list(listed(keys, since, limit=2))
    for codes in ([1], [-(2**63), 2**63 - 1, *Term.objects.values_list("code", flat=True)]):
        coded = Term.objects.filter(code__in=codes).values_list("key")
        assert set(prepared(lambda given: Term.objects.filter(code__in=given).values_list("key"))(codes)) == set(coded)
    assert len(coded) > LONG
    assert prepared(lambda day: Day.objects.filter(date__gt=day))(news[2]) == [Day.objects.last()]
