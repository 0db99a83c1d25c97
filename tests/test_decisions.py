"""Each decision holds through re-runs, queues the days that it touches, and can be undone."""

from dataclasses import replace
from datetime import timedelta
from itertools import permutations

import pytest

from tests.editing import about, category, filed, names, published, queued, stale, story_about, words
from tests.jobs import perform_due
from tests.news import records
from wotd.core.kinds import Kind
from wotd.decisions import categories, documents, spellings, terms
from wotd.decisions.log import Refused, undo
from wotd.ingest.store import store
from wotd.models import Category, Change, Day, Decision, Document, Entity, Keyword, Rule, Source, Story, Term, Word
from wotd.queries import exports

OKONSKI, RENN = "Marta-Okonski", "Tobias-Renn"


def test_a_relabel_holds_through_every_run_until_it_is_undone(news, run_stale):
    marathon = about("Barros")
    decision = documents.relabel("ann", marathon, category("health"))
    assert stale() == queued() == [news[1]]
    assert (decision.summary, decision.author, decision.days) == ("Relabelled 7 documents as Health", "ann", 1)
    for _ in range(2):
        run_stale()
        assert filed(marathon) == {"health"}
        Day.objects.mark_stale()
    run_stale()
    undo("bob", decision)
    assert queued() == [news[1]]
    run_stale()
    assert filed(marathon) == {"sports"}
    assert set(marathon.values_list("editor_label", "labelled_by")) == {(None, "")}
    assert Decision.objects.get().undone_by == "bob"


def test_many_decisions_share_one_run(news):
    for document in about("Barros"):
        documents.relabel("ann", Document.objects.filter(pk=document.pk), category("health"))
    assert queued() == [news[1]]


def test_a_relabel_that_empties_its_own_selection_is_still_complete(news):
    unlabelled = Document.objects.filter(editor_label=None)
    count = unlabelled.count()
    decision = documents.relabel("ann", unlabelled, category("legal"))
    assert Document.objects.filter(editor_label=category("legal"), labelled_by="ann").count() == count
    assert queued() == news
    undo("ann", decision)
    assert unlabelled.count() == count


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_undoing_in_any_order_leaves_the_newest_decision_that_stands(db, order):
    store(records()[:1])
    document, slugs, kinds = Document.objects.all(), ["legal", "health", "sports"], list(Kind)[4:7]
    labels = [documents.relabel(slug, document, category(slug)) for slug in slugs]
    types = [terms.retype("ann", OKONSKI, kind) for kind in kinds]
    standing = [0, 1, 2]
    for n in order:
        assert undo("ann", labels[n]) == undo("ann", types[n]) == (n != standing[-1])
        standing.remove(n)
        expected = (slugs[standing[-1]],) * 2 if standing else (None, "")
        assert document.values_list("editor_label__slug", "labelled_by").get() == expected
        assert [rule.kind for rule in Rule.objects.all()] == [kinds[n] for n in standing[-1:]]
    assert not Change.objects.exists()


def test_a_decision_is_undone_once(news):
    decision = terms.hide("ann", [OKONSKI])
    undo("ann", decision)
    with pytest.raises(Refused, match="already"):
        undo("bob", decision)


def test_a_decision_that_changes_nothing_is_not_logged(news):
    terms.hide("ann", [OKONSKI])
    with pytest.raises(Refused):
        terms.hide("bob", [OKONSKI])
    with pytest.raises(Refused):
        documents.relabel("bob", Document.objects.none(), category("legal"))
    assert Decision.objects.count() == 1


def test_a_story_is_relabelled_on_all_its_days_and_keeps_its_name(news, run_stale):
    story = story_about("Lindqvist", news[2])
    documents.rename_story("ann", story, "The van recall")
    assert not queued()
    documents.relabel_stories("ann", Story.objects.filter(pk=story.pk), category("legal"))
    assert queued() == news[1:]
    run_stale()
    for day in news[1:]:
        assert ("The van recall", "legal") in [(s.label, s.category) for s in exports.stories(published(day))]


def test_labels_teach_the_classifier_and_are_scored(news, run_stale):
    documents.relabel("ann", about("Lindqvist").filter(day__lt=news[3]), category("legal"))
    documents.relabel("ann", about("Barros"), category("sports"))
    run_stale()
    assert filed(about("Lindqvist").filter(day=news[3])) == {"legal"}
    perform_due()
    assert 0 < published(news[3]).labels_agreed <= published(news[3]).labels_checked


def test_hiding_for_a_day_shows_at_once_and_spares_other_days(news, run_stale):
    terms.hide("ann", [OKONSKI], news[2])
    assert queued() == [news[2]]
    for _ in range(2):
        assert OKONSKI not in words(news[2]) + list(names(news[2]))
        assert OKONSKI in names(news[3])
        run_stale()


def test_the_stop_list_covers_words_names_and_keywords(news, run_stale):
    def shown():
        picked = (model.objects.filter(run__published_day__isnull=False) for model in (Word, Entity))
        keywords = Keyword.objects.filter(cluster__run__published_day__isnull=False)
        return [rows.filter(label__icontains="Okonski").exists() for rows in (*picked, keywords)]

    assert all(shown())
    terms.stop("ann", "Marta Okonski")
    run_stale()
    assert not any(shown())


@pytest.mark.parametrize("reverse", [undo, lambda author, _: terms.lift(author, list(Rule.objects.all()))])
def test_unhiding_reaches_days_whose_counts_never_held_the_word(news, run_stale, reverse):
    decision = terms.stop("ann", "marta okonski")
    assert queued() == news[2:]
    later = news[3] + timedelta(days=40)
    store([replace(r, published=r.published + (later - news[2]), id=f"+{r.id}", url="") for r in records([news[2]])])
    run_stale()
    assert OKONSKI not in names(later)
    reverse("ann", decision)
    assert queued() == [*news[2:], later]
    run_stale()
    assert all(OKONSKI in names(day) for day in [*news[2:], later])


def test_a_pin_replaces_the_last_and_undoing_it_brings_that_back(news, run_stale):
    terms.pin("ann", RENN, news[2])
    second = terms.pin("ann", "Lindqvist-Motors", news[2])
    run_stale()
    assert words(news[2])[0] == "Lindqvist-Motors"
    undo("ann", second)
    run_stale()
    assert words(news[2])[0] == RENN


def test_a_pin_and_a_history_follow_a_chain_of_merges(client, news, run_stale):
    terms.pin("ann", RENN, news[2])
    terms.merge("ann", [RENN], "Ines-Barros")
    terms.merge("ann", ["Ines-Barros"], "Lindqvist-Motors")
    run_stale()
    assert words(news[2])[0] == "Lindqvist-Motors"
    assert "An editor chose it" in client.get(f"/day/{news[2]}/word/Lindqvist-Motors/").text
    renn, heir = (client.get(f"/api/v1/history?words={key}").json() for key in (RENN, "Lindqvist-Motors"))
    assert renn == heir


def test_a_term_that_shrinks_is_stored_as_it_now_is(news, run_stale):
    merge = terms.merge("ann", [RENN], OKONSKI)
    run_stale()
    assert "Tobias Renn" in Term.objects.get(key=OKONSKI).spellings
    undo("ann", merge)
    terms.retype("ann", OKONSKI, Kind.PLACE)
    run_stale()
    term = Term.objects.get(key=OKONSKI)
    assert "Tobias Renn" not in term.spellings
    assert (term.kind, term.documents, term.peak, term.last_seen) == (Kind.PLACE, 12, news[2], news[3])


def test_a_name_gets_its_label_back_when_a_bigger_one_is_no_longer_merged_into_it(news, run_stale):
    merge = terms.merge("ann", [OKONSKI], "Ines-Barros")
    run_stale()
    undo("ann", merge)
    run_stale()
    term = Term.objects.get(key="Ines-Barros")
    assert (term.label, term.peak) == ("Ines Barros", news[1])


def test_a_pin_that_could_not_show_is_refused(news):
    with pytest.raises(Refused, match="No document"):
        terms.pin("ann", RENN, news[0])
    terms.hide("ann", [RENN])
    with pytest.raises(Refused, match="hidden"):
        terms.pin("ann", RENN, news[2])


def test_names_merge_split_and_change_type(news, run_stale):
    before = names(news[2])
    merge = terms.merge("ann", [RENN], OKONSKI)
    terms.retype("ann", "Lindqvist-Motors", Kind.PLACE)
    run_stale()
    after = names(news[2])
    assert RENN not in after
    assert after[OKONSKI].documents == before[OKONSKI].documents + before[RENN].documents
    assert after["Lindqvist-Motors"].type == "place"
    undo("ann", merge)
    terms.split("ann", spellings.keys_like(OKONSKI, "okonski"), OKONSKI)
    run_stale()
    assert "Okonski" not in before
    assert {RENN, OKONSKI, "Okonski"} <= set(names(news[2]))


def test_a_ring_is_refused_even_if_it_forms_in_mid_decision(news):
    terms.merge("ann", [RENN, "Ines-Barros"], OKONSKI)
    with pytest.raises(Refused, match="itself"):
        terms.merge("ann", [OKONSKI, "Ines-Barros"], RENN)


def test_merges_cannot_form_a_ring_even_by_undoing(news):
    terms.merge("ann", [RENN], OKONSKI)
    with pytest.raises(Refused, match="itself"):
        terms.merge("ann", [OKONSKI], RENN)
    lifted = terms.lift("ann", list(Rule.objects.all()))
    terms.merge("ann", [OKONSKI], RENN)
    with pytest.raises(Refused, match="itself"):
        undo("ann", lifted)
    assert [rule.key for rule in Rule.objects.all()] == [OKONSKI]
    assert not Decision.objects.exclude(undone=None).exists()


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        ("MARTA  Okonski’s", [OKONSKI]),
        ("Volcano", ["volcano"]),
        ("investors", ["investor"]),
        ("zeppelin", ["zeppelin", "Zeppelin"]),
        ("Okonski", ["Okonski", "okonski"]),
    ],
)
def test_typed_text_finds_its_keys(news, typed, keys):
    assert spellings.keys_for(typed) == keys


def test_excluding_a_document_or_a_source(news, run_stale):
    source = Source.objects.filter(name="herald.example")
    decisions = [documents.exclude("ann", about("Renn")), documents.exclude("ann", source)]
    run_stale()
    assert RENN not in names(news[2])
    assert all(row.skipped for row in exports.documents(source.get().documents.all()))
    for decision in decisions:
        undo("ann", decision)
    run_stale()
    assert not any(row.skipped for row in exports.documents(Document.objects.all()))


def test_a_new_category_starts_from_its_seed_words_and_undoing_retires_it(news, run_stale):
    seeds = "volcano, lava, eruption, erupt, ash, tremor, geologist, earthquake"
    decision = categories.add("ann", Category(slug="disasters", name="Disasters", seed_words=seeds))
    run_stale()
    assert filed(about("Teral")) == {"disasters"}
    undo("ann", decision)
    run_stale()
    assert "disasters" not in filed(Document.objects.all())


def test_merging_a_category_moves_its_labels_and_renaming_queues_nothing(news, run_stale):
    sports = category("sports")
    sports.name, sports.colour = "Games", 10
    categories.change("ann", sports, ["name", "colour"])
    assert not queued()
    assert "Games" in [node.label for node in exports.tree(published(news[1]))]
    documents.relabel("ann", about("Renn"), sports)
    sports.merged_into = category("entertainment")
    merge = categories.change("ann", sports, ["merged_into"])
    run_stale()
    assert filed(about("Barros") | about("Renn")) == {"entertainment"}
    undo("ann", merge)
    run_stale()
    assert filed(about("Barros") | about("Renn")) == {"sports"}
    assert category("sports").name == "Games"


def test_addresses_with_a_merged_category_show_its_heir(client, news, run_stale):
    day = news[1]
    addresses = f"/api/v1/days/{day}/words?category=sports", "/api/v1/search?q=Barros&category=sports"
    addresses += "/feeds/category/sports.atom", f"/day/{day}/embed/?category=sports", f"/day/{day}/category/sports/"
    sports = category("sports")
    sports.merged_into = category("entertainment")
    categories.change("ann", sports, ["merged_into"])
    for address in addresses[1], addresses[-1]:  # before the day is run again
        assert "Barros" in client.get(address).text
    run_stale()
    for address in addresses:
        assert "Ines Barros" in client.get(address, follow=True).text.replace("Ines-", ""), address
