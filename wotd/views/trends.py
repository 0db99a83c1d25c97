"""How words rose and fell over a period."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from wotd.models import Term
from wotd.queries import counts, days, terms, words
from wotd.queries.days import Edition
from wotd.views import charts
from wotd.views.common import Context
from wotd.views.parameters import Compared

LEADING, COMPARED = 10, 5
TABULATED = 62
COLOURS = (5, 3, 6, 4, 8)


class Series(NamedTuple):
    word: Term | words.Dated
    values: dict[date, float]  # articles, or per cent of the day's articles
    peak: date
    most: int  # articles on that day


def trends(request: HttpRequest) -> HttpResponse:
    if not days.newest():
        return render(request, "trends.html", {"empty": True})
    try:
        choices = Compared.of(request)
        (first, last), asked = choices.span(), choices.asked(COMPARED)
    except BadRequest as problem:
        return render(request, "trends.html", {"problem": problem}, status=400)
    editions, share = days.editions(first, last), request.GET.get("measure") == "share"
    axis = charts.Axis(first, last, [edition.day for edition in editions])
    context: Context = {"axis": axis, "share": share, "week": days.shifted(last, -6), "month": days.shifted(last, -29)}
    if asked:
        context |= comparison(asked, editions, axis, share)
    else:
        leaders = measure(words.leading(words.ranked(editions), LEADING), editions, share)
        in_turn = sorted(leaders, key=lambda each: each.peak)
        context["lines"] = [(each, *axis.outlines(each.values, 1.1 * each.values[each.peak] or 1)) for each in in_turn]
    context["keys"] = ",".join(line[0].word.key for line in context["lines"])
    return render(request, "trends.html", context)


def measure(chosen: Sequence[Term | words.Dated], editions: Sequence[Edition], share: bool) -> list[Series]:
    history = counts.on_days([word.key for word in chosen], editions)
    scale = {edition.day: 100 / max(edition.documents, 1) if share else 1 for edition in editions}
    found = []
    for n, word in enumerate(chosen if editions else ()):
        values = {day: row[n] * scale[day] for day, row in history.items()}
        peak = max(values, key=values.__getitem__)
        found.append(Series(word, values, peak, history[peak][n]))
    return found


def comparison(asked: Sequence[str], editions: Sequence[Edition], axis: charts.Axis, share: bool) -> Context:
    """The reader's words, on one scale."""
    meant = {text: terms.resolve(text) for text in asked}
    series = measure(list(dict.fromkeys(filter(None, meant.values()))), editions, share)
    top = charts.ceiling(max((each.values[each.peak] for each in series), default=0), 0.2 if share else 2)
    cell = "{:.1f}%" if share else "{:,}"
    return {
        "comparing": True,
        "typed": ", ".join(term.label if term and "," not in term.label else text for text, term in meant.items()),
        "unknown": [text for text, term in meant.items() if not term],
        "lines": [(each, axis.outlines(each.values, top)[0], COLOURS[n]) for n, each in enumerate(series)],
        "levels": charts.levels(top, "%" * share),
        "table": [
            (day, [(each.word.key, cell.format(each.values[day])) for each in series])
            for day in (axis.known if len(axis.known) <= TABULATED else ())
        ],
    }
