"""The tree of a day's stories, and one story over time."""

from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from wotd.models import Run
from wotd.queries import articles, days, stories, timelines, words
from wotd.queries.companions import companions
from wotd.views import charts, dendrogram
from wotd.views.common import day_page, path_or_404, run_or_404

BESIDE_TREE, IN_STORY, NAMES = 8, 8, 12


def tree(request: HttpRequest, date: date, slug: str = "") -> HttpResponse:
    run = run_or_404(date)
    path = path_or_404(run, slug) if slug else []
    node = path[-1] if path else None
    if node and node.slug != slug:
        return redirect("node", date, node.slug)
    # A story has nothing under it, so it is shown among its siblings.
    top = path[-2] if node and node.story_id and node.parent_id else node
    near = stories.below(run, top)
    branches = [other for other in near if other.parent_id == (top.pk if top else None)]
    shapes = {"wide": dendrogram.WIDE, "narrow": dendrogram.NARROW} if branches else {}
    context = {
        "path": path,
        "node": node,
        "drawings": {name: dendrogram.draw(branches, near, shape) for name, shape in shapes.items()},
        "loose": node.size - sum(branch.size for branch in branches) if node and node is top else 0,
        "articles": articles.load(run, beside(run, node)),
    }
    return day_page(request, "tree.html", run, context, daily=not slug)


def beside(run: Run, node: stories.Node | None) -> list[int]:
    """The central article of each of the largest stories under a node, then its latest ones."""
    under = [story for story in stories.largest(run) if not node or node.position <= story.position <= node.last]
    shown = [story.headline_id for story in under]
    if len(shown) < BESIDE_TREE:
        shown += articles.newest_first(articles.Selection(run.pk).within(node))
    return list(dict.fromkeys(shown))[:BESIDE_TREE]


def story(request: HttpRequest, date: date, slug: str) -> HttpResponse:
    run = run_or_404(date)
    *path, node = path_or_404(run, slug)
    if not node.story_id or node.slug != slug:
        return redirect("story" if node.story_id else "node", date, node.slug)
    found = articles.appearances(articles.Selection(run.pk).within(node))
    company = companions(run.pk, date, [each.document for each in found])
    lived = timelines.timeline(node.story_id, days.shifted(date, -30), days.shifted(date, 30))
    today = timelines.Chapter(date, node.size, node.sources, node.headline)
    chapters = sorted([today, *(chapter for chapter in lived if chapter.day != date)])
    last = max(chapters[-1].day, min(days.shifted(chapters[-1].day, 1), days.newest() or date))
    first = min(days.shifted(chapters[0].day, -1), days.shifted(last, -6))
    sizes = {edition.day: 0 for edition in days.editions(first, last)} | {each.day: each.size for each in chapters}
    context = {
        "path": path,
        "node": node,
        "words": words.of_day(run, cluster=node.pk),
        "names": [other for other in company if other.is_name][:NAMES],
        "chapters": chapters,
        "chart": charts.columns(first, last, sizes),
        "coverage": articles.coverage(found),
        "copies": len(found) - node.size,
        "articles": articles.varied(found, IN_STORY, node.headline_id),
    }
    return day_page(request, "story.html", run, context)
