"""A day's front page, and its cloud for use elsewhere."""

from datetime import date
from itertools import accumulate

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.clickjacking import xframe_options_exempt

from wotd.models import Category, Day, Run
from wotd.palette import PALETTE
from wotd.queries import articles, categories, days, entities, stories, words
from wotd.views import cloud
from wotd.views.common import Context, category_or_404, day_page, run_or_404

CARD_WORDS, CARD_STORIES, NAMES = 6, 3, 10


def home(request: HttpRequest) -> HttpResponse:
    if run := days.published_run():
        return front_page(request, run)
    return render(request, "welcome.html", {"waiting": Day.objects.count()})


def day(request: HttpRequest, date: date) -> HttpResponse:
    return front_page(request, run_or_404(date))


def front_page(request: HttpRequest, run: Run) -> HttpResponse:
    picks = words.of_day(run)
    context = cloud_of(request, run, picks)
    context["cards"] = cards(run, context["categories"], picks)
    context["names"] = entities.of_day(run, NAMES)
    if lead := context["lead"]:
        context["headline"] = next(iter(articles.by_id([lead.headline_id])), None)
        context["story"] = next(iter(stories.holding(run, [lead.cluster_id], 1)), None)
    if run.is_thin:
        context["articles"] = articles.load(run, articles.newest_first(articles.Selection(run.pk)))
    return day_page(request, "front.html", run, context, daily=True)


def cards(run: Run, known: dict[int, Category], picks: list[words.Pick]) -> list[Context]:
    filed = [pk for pk in known if str(pk) in run.totals and not run.is_thin]
    largest = stories.of_categories(run, filed, CARD_STORIES)
    top = {pk: [story for story in largest if story.category_id == pk] for pk in filed}
    fillers = articles.fillers(run, {pk: CARD_STORIES - len(top[pk]) for pk in filed})
    return [
        {
            "category": known[pk],
            "documents": run.totals[str(pk)][0],
            "words": [word for word in picks if word.category_id == pk][:CARD_WORDS],
            "stories": top[pk],
            "articles": fillers[pk],
        }
        for pk in filed
    ]


def cloud_of(request: HttpRequest, run: Run, picks: list[words.Pick]) -> Context:
    """The day's ranked words, or the longer list of the category that the reader chose."""
    known = categories.by_id()
    ranked = [word for word in picks if word.rank]
    chosen = category_or_404(slug, run, known) if (slug := request.GET.get("category")) else None
    shown = [word for word in picks if word.category_id == chosen.pk] if chosen else ranked
    listed = {word.category_id for word in picks}
    return {
        "categories": known,
        "lead": ranked[0] if ranked else None,
        "ranked": ranked,
        "chosen": chosen,
        "cloud": cloud.lines(shown, known),
        "legend": [category for pk, category in known.items() if pk in listed],
    }


@xframe_options_exempt
@csp_replace({"frame-ancestors": ["*"]})
def embed(request: HttpRequest, date: date | None = None) -> HttpResponse:
    run = run_or_404(date) if date else days.published_run()
    if not run:
        return render(request, "embed.html")
    frame = {"date": run.day_id, "here": reverse("day", args=[run.day_id])}
    return render(request, "embed.html", cloud_of(request, run, words.of_day(run)) | frame)


def cloud_svg(request: HttpRequest, date: date) -> HttpResponse:
    run = run_or_404(date)
    context = cloud_of(request, run, words.of_day(run))
    baselines = list(accumulate((10 + max(tag.size for tag in line) for line in context["cloud"]), initial=70))
    colours = {
        category.pk: PALETTE[category.colour % len(PALETTE)].light for category in context["categories"].values()
    }
    context |= {"date": date, "colours": colours, "height": baselines[-1] + 90}
    context["lines"] = zip(baselines[1:], context["cloud"], strict=True)
    response = render(request, "cloud.svg", context, "image/svg+xml")
    response["Content-Disposition"] = f'attachment; filename="words-{date}.svg"'
    return response
