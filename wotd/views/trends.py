"""How words rose and fell over a period."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from wotd.models import Term
from wotd.queries import counts, days, terms, words
from wotd.queries.days import Edition
from wotd.views import charts
from wotd.views.common import Context

LEADING, COMPARED = 10, 5
LONGEST = 1830  # days
TABULATED = 62
COLOURS = (5, 3, 6, 4, 8)


class Series(NamedTuple):
    word: Term | words.Dated
    values: dict[date, float]  # articles, or per cent of the day's articles
    peak: date
    most: int  # articles on that day


class Choices(forms.Form):
    to = forms.DateField(required=False)
    words = forms.CharField(required=False, max_length=600)
    measure = forms.ChoiceField(required=False, choices=[("count", "Articles"), ("share", "Share")])

    def __init__(self, data: Any, newest: date) -> None:
        super().__init__(data)
        self.fields["from"] = forms.DateField(required=False)
        self.newest = newest

    def clean_words(self) -> list[str]:
        asked = list(dict.fromkeys(filter(None, map(str.strip, self.cleaned_data["words"].split(",")))))
        if len(asked) > COMPARED:
            raise forms.ValidationError(f"Compare up to {COMPARED} words at a time.")
        return asked

    def clean(self) -> dict[str, Any]:
        last = self.cleaned_data.get("to") or self.newest
        first, last = sorted([self.cleaned_data.get("from") or days.shifted(last, -29), last])
        if (last - first).days >= LONGEST:
            raise forms.ValidationError("Choose a period of five years or less.")
        return self.cleaned_data | {"from": first, "to": last}


def trends(request: HttpRequest) -> HttpResponse:
    newest = days.newest()
    if not newest:
        return render(request, "trends.html")
    form = Choices(request.GET, newest)
    context: Context = {"form": form, "newest": newest}
    if not form.is_valid():
        return render(request, "trends.html", context, status=400)
    first, last, share = form.cleaned_data["from"], form.cleaned_data["to"], form.cleaned_data["measure"] == "share"
    editions = days.editions(first, last)
    axis = charts.Axis(first, last, [edition.day for edition in editions])
    context |= {"axis": axis, "share": share, "week": days.shifted(last, -6), "month": days.shifted(last, -29)}
    if asked := form.cleaned_data["words"]:
        context |= comparison(asked, editions, axis, share)
    else:
        leaders = measure(words.leading(words.ranked(editions), LEADING), editions, share)
        in_turn = sorted(leaders, key=lambda each: each.peak)
        context["lines"] = [(each, *axis.outlines(each.values, 1.1 * each.values[each.peak] or 1)) for each in in_turn]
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
        "keys": ",".join(each.word.key for each in series),
        "unknown": [text for text, term in meant.items() if not term],
        "lines": [(each, axis.outlines(each.values, top)[0], COLOURS[n]) for n, each in enumerate(series)],
        "levels": charts.levels(top, "%" * share),
        "table": [
            (day, [(each.word.key, cell.format(each.values[day])) for each in series])
            for day in (axis.known if len(axis.known) <= TABULATED else ())
        ],
    }
