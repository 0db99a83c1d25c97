"""Stories outlast runs and days: their links, their editors' names and their trends."""

from dataclasses import replace

import pytest

from tests.news import records
from wotd.core.stories.continuity import one_to_one, same_stories, trend
from wotd.ingest.store import store
from wotd.models import Assignment, Cluster, Day, Document, Story
from wotd.queries.addresses import resolve


def story_of(name, day):
    found = Cluster.objects.filter(run__published_day=day, story__isnull=False, headline__title__contains=name)
    return found.order_by("-size").first()


def run_of(day):
    return Day.objects.get(pk=day).published_run


def exclude(documents, day, run_stale, excluded=True):
    Document.objects.filter(pk__in=documents).update(excluded=excluded)
    Day.objects.touch([day])
    run_stale()


@pytest.mark.parametrize(
    ("now", "before", "expected"),
    [
        ([0, 0, 0, 0, 0], ["a", "a", None, None, None], {0: "a"}),
        ([0, 0, 0, 1, 1], ["a", "a", "a", "a", "a"], {0: "a"}),
        ([0, 0, 0, 0, 0], ["a", "a", "b", "b", "b"], {0: "b"}),
        ([-1, 0, 0, 0, 0], ["a", "a", None, None, None], {}),
    ],
    ids=["grown", "split", "merged", "one stray document"],
)
def test_runs_are_matched_by_shared_documents(now, before, expected):
    assert one_to_one(same_stories(now, before)) == expected


@pytest.mark.parametrize(
    ("today", "earlier", "expected"),
    [
        ((12, 100), (4, 100), "growing"),
        ((4, 100), (12, 100), "fading"),
        ((3, 100), (2, 100), "steady"),
        ((4, 30), (12, 100), "steady"),
    ],
)
def test_trend(today, earlier, expected):
    assert trend(*today, *earlier) == expected


def test_a_story_is_followed_across_days(news):
    recall = [story_of("Lindqvist", day) for day in news[1:]]
    assert len({cluster.story_id for cluster in recall}) == 1
    assert [cluster.trend for cluster in recall] == ["new", "growing", "steady"]
    assert [story_of("Okonski", day).trend for day in news[2:]] == ["new", "fading"]
    assert story_of("Teral", news[0]).story == story_of("Teral", news[3]).story


def test_every_counted_document_is_in_the_tree(news):
    run = run_of(news[2])
    assert not Assignment.objects.filter(run=run, skipped="", cluster=None).exists()
    assert sum(run.clusters.filter(parent=None).values_list("size", flat=True)) == run.documents
    assert story_of("Okonski", news[2]).sources == 6


def test_a_link_and_a_name_survive_the_loss_of_the_headline(news, run_stale):
    before = story_of("Barros", news[1])
    Story.objects.filter(pk=before.story_id).update(name="The marathon")
    exclude([before.headline_id], news[1], run_stale)
    after = story_of("Barros", news[1])
    assert (after.slug, str(after), after.size) == (before.slug, "The marathon", before.size - 1)


def test_a_story_that_falls_apart_keeps_its_links_and_gets_its_name_back(client, news, run_stale):
    before = story_of("Barros", news[1])
    Story.objects.filter(pk=before.story_id).update(name="The marathon")
    others = list(Document.objects.filter(day=news[1]).exclude(pk=before.headline_id).values_list("pk", flat=True))
    exclude(others, news[1], run_stale)
    fallback = resolve(run_of(news[1]), before.slug)
    assert fallback.story is None
    assert fallback.assignments.filter(document=before.headline).exists()
    assert client.get(f"/feeds/story/{before.slug}.atom").status_code == 200
    assert client.get(f"/api/v1/stories/{before.slug}/timeline").json()["items"] == []
    exclude(others, news[1], run_stale, excluded=False)
    assert str(story_of("Barros", news[1])) == "The marathon"


def test_the_link_to_a_story_that_was_excluded_stays_in_its_category(news, run_stale):
    before = story_of("Barros", news[1])
    exclude(list(before.assignments.values_list("document", flat=True)), news[1], run_stale)
    assert resolve(run_of(news[1]), before.slug).slug == "sports"


def test_a_backfilled_day_takes_over_the_story_and_old_links_follow(db, run_stale):
    first, second = sorted({record.published.date() for record in records()})[1:3]
    store(records([second]))
    run_stale()
    saved = list(run_of(second).clusters.values_list("slug", flat=True))
    recall = story_of("Lindqvist", second)
    store(records([first]))
    run_stale()
    assert story_of("Lindqvist", second).story == story_of("Lindqvist", first).story
    assert resolve(run_of(second), recall.slug) == story_of("Lindqvist", second)
    assert all(resolve(run_of(second), slug) for slug in saved)
    assert resolve(run_of(second), "no-such-story") is None


def test_one_article_at_two_sources_is_a_story(db, run_stale):
    article = records()[-1]
    store([article, replace(article, id="copy", url="https://wire.example/copy", source="wire.example")])
    run_stale()
    story = story_of(article.title, article.published.date())
    assert (story.size, story.sources, story.assignments.count()) == (1, 2, 2)
