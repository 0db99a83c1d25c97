"""A calendar of each day's word, with the words of its weeks and of the month."""

from calendar import day_abbr, monthrange
from datetime import date
from itertools import groupby

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from wotd.queries import days, words

OF_MONTH, OF_WEEK = 12, 5


def archive(request: HttpRequest, year: int | None = None, month: int = 1) -> HttpResponse:
    newest = days.newest()
    try:
        first = newest and newest.replace(day=1) if year is None else date(year, month, 1)
    except (ValueError, OverflowError):
        raise Http404("There is no such month.") from None
    if not first:
        return render(request, "archive.html")
    last = first.replace(day=monthrange(first.year, first.month)[1])
    monday = days.shifted(first, -first.weekday())
    editions = days.editions(monday, days.shifted(last, 6 - last.weekday()))  # whole weeks
    ranked = words.ranked(editions)
    leads = {word.day: word for word in reversed(ranked)}
    published = {edition.day: edition for edition in editions}
    weeks = groupby(ranked, lambda word: days.shifted(word.day, -word.day.weekday()))
    context = {
        "first": first,
        "last": last,
        "before": days.before(first),
        "after": days.after(last),
        "months": days.months(),
        "weekdays": list(day_abbr),
        "blanks": range(first.weekday()),
        "days": [(day, published.get(day), leads.get(day)) for day in days.each_day(first, last)],
        "leading": words.leading([word for word in ranked if first <= word.day <= last], OF_MONTH),
        "weeks": [(start, days.shifted(start, 6), words.leading(list(week), OF_WEEK)) for start, week in weeks],
    }
    return render(request, "archive.html", context)
