"""What was counted, from which sources, and when."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from wotd.models import Day
from wotd.queries import articles, days
from wotd.views.common import Context


def about(request: HttpRequest) -> HttpResponse:
    context: Context = {"window": settings.WOTD_REFERENCE_DAYS, "zone": settings.TIME_ZONE}
    if run := days.published_run():
        context |= {
            "run": run,
            "date": run.day_id,
            "here": reverse("day", args=[run.day_id]),
            "oldest": days.oldest(),
            "days": Day.objects.published().count(),
            "coverage": articles.sources(articles.Selection(run.pk)),
        }
    return render(request, "about.html", context)
