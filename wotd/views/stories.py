"""The tree of a day's stories, and one story over time."""

from datetime import date

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from wotd.models import Cluster, Run
from wotd.queries import addresses, articles, days, stories, terms, words
from wotd.views import charts, dendrogram
from wotd.views.common import day_page, run_or_404

BESIDE_TREE, IN_STORY, NAMES = 8, 8, 12


def cluster_or_404(run: Run, slug: str) -> Cluster:
    if cluster := addresses.resolve(run, slug):
        return cluster
    raise Http404("This day has no such story or topic.")


def tree(request: HttpRequest, date: date, slug: str = "") -> HttpResponse:
    run = run_or_404(date)
    cluster = cluster_or_404(run, slug) if slug else None
    if cluster and cluster.slug != slug:
        return redirect("node", date, cluster.slug)
    path = stories.path_to(run, cluster) if cluster else []
    node = path[-1] if path else None
    # A story has nothing under it, so it is shown among its siblings.
    top = path[-2] if node and node.story_id and node.parent_id else node
    near = stories.below(run, top)
    branches = [other for other in near if other.parent_id == (top.pk if top else None)]
    shown = stories.headlines(run, node, BESIDE_TREE) if not node or not node.story_id else []
    if len(shown) < BESIDE_TREE:
        latest = articles.newest_first(articles.select(run, within=node))[:BESIDE_TREE]
        shown = list(dict.fromkeys([*shown, *latest]))[:BESIDE_TREE]
    shapes = {"wide": dendrogram.WIDE, "narrow": dendrogram.NARROW} if branches else {}
    context = {
        "path": path,
        "node": node,
        "drawings": {name: dendrogram.draw(branches, near, shape) for name, shape in shapes.items()},
        "loose": node.size - sum(branch.size for branch in branches) if node and node is top else 0,
        "articles": articles.load(run, shown),
    }
    return day_page(request, "tree.html", run, context, daily=not slug)


def story(request: HttpRequest, date: date, slug: str) -> HttpResponse:
    run = run_or_404(date)
    cluster = cluster_or_404(run, slug)
    if not cluster.story_id or cluster.slug != slug:
        return redirect("story" if cluster.story_id else "node", date, cluster.slug)
    *path, node = stories.path_to(run, cluster)
    found = articles.appearances(articles.select(run, within=node, copies=True))
    company = terms.companions(run.pk, date, [each.document for each in found])
    lived = stories.timeline(cluster.story_id, days.shifted(date, -30), days.shifted(date, 30))
    today = stories.Chapter(date, node.size, node.sources, node.headline)
    chapters = sorted([today, *(chapter for chapter in lived if chapter.day != date)])
    last = max(chapters[-1].day, min(days.shifted(chapters[-1].day, 1), days.newest() or date))
    first = min(days.shifted(chapters[0].day, -1), days.shifted(last, -6))
    sizes = {edition.day: 0 for edition in days.editions(first, last)} | {each.day: each.size for each in chapters}
    context = {
        "path": path,
        "node": node,
        "words": words.of_cluster(run, node.pk),
        "names": [other for other in company if other.is_name][:NAMES],
        "chapters": chapters,
        "chart": charts.columns(first, last, sizes),
        "coverage": articles.coverage(found),
        "copies": len(found) - node.size,
        "articles": articles.load(run, articles.varied(found, IN_STORY, node.headline_id)),
    }
    return day_page(request, "story.html", run, context)
