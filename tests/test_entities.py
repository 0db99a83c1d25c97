import pytest

from tests.news import DAYS, records
from wotd.core.entities import tone
from wotd.ingest.store import store
from wotd.models import Day, Document, Entity, Rule, Source


def ranked(day):
    return {entity.label: entity for entity in Entity.objects.filter(run__published_day=day).order_by("rank")}


def test_names_are_ranked_by_articles_with_short_forms_counted(news):
    names = list(ranked(news[2]).values())
    assert [(name.label, name.documents, name.rank) for name in names[:2]] == [
        ("Marta Okonski", 12, 1),
        ("Lindqvist Motors", 8, 2),
    ]
    assert (names[0].category.slug, names[0].sources) == ("politics", 6)


def test_yesterdays_rank(news):
    today = ranked(news[3])
    assert today["Marta Okonski"].previous_rank == 1 and today["Lindqvist Motors"].previous_rank == 2
    assert today["Mount Teral"].previous_rank is None


def test_tone_follows_the_coverage(news):
    assert ranked(news[1])["Ines Barros"].tone > 0.4
    assert ranked(news[2])["Marta Okonski"].tone < -0.4


def test_a_language_without_a_lexicon_has_no_tone(db, run_stale, monkeypatch):
    monkeypatch.setattr("wotd.pipeline.entities.TONE_LANGUAGES", {"nl"})
    store(records(DAYS[:1]))
    run_stale()
    assert {name.tone for name in ranked(DAYS[0]).values()} == {None}


def test_a_name_that_one_source_alone_prints_is_not_ranked(news, run_stale):
    Document.objects.filter(title__contains="Barros").update(source=Source.objects.first())
    Day.objects.touch([news[1]])
    run_stale()
    assert list(ranked(news[1])) == ["Lindqvist Motors"]


def test_editors_merges_apply(news, run_stale):
    Rule.objects.create(action=Rule.Action.MERGE, key="Tobias-Renn", target="Lindqvist-Motors")
    Day.objects.touch([news[2]])
    run_stale()
    assert ranked(news[2])["Lindqvist Motors"].documents == 14 and "Tobias Renn" not in ranked(news[2])


@pytest.mark.parametrize(
    ("text", "shares"),
    [
        ("Hope won a great prize. The crash was terrible. Hope failed badly.", (0.5, 0.5)),
        ("The report on Hope went to the Supreme Court of the United States.", (0, 0)),
        ("Critics say that Hope isn’t good.", (0, 1)),
        ("Hopeful voters were happy.", None),
    ],
)
def test_tone_reads_the_sentences_that_name_it_and_not_the_names(text, shares):
    assert tone(["Hope"], [("A title", text)]) == shares
