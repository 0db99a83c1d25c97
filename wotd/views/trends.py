"""How words rose and fell over a period."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from wotd.queries import counts, days, terms, words
from wotd.queries.days import Edition
from wotd.views import charts
from wotd.views.common import Context

LEADING, COMPARED = 10, 5
LONGEST = 1830  # days
TABULATED = 62
COLOURS = (5, 3, 6, 4, 8)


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
        leaders = sorted(words.leading(words.ranked(editions), LEADING), key=lambda word: word.day)
        context |= plot(leaders, editions, axis, share)
    return render(request, "trends.html", context)


def comparison(asked: list[str], editions: list[Edition], axis: charts.Axis, share: bool) -> Context:
    found = {text: terms.resolve(text) for text in asked}
    known = {term.key: term for term in found.values() if term}
    context = plot(list(known.values()), editions, axis, share)
    for series, colour in zip(context["series"], COLOURS, strict=False):
        series["colour"] = colour
    return context | {
        "comparing": True,
        "typed": ", ".join(term.label if term and "," not in term.label else text for text, term in found.items()),
        "unknown": [text for text, term in found.items() if not term],
    }


def plot(chosen: Sequence[Any], editions: list[Edition], axis: charts.Axis, share: bool) -> Context:
    """Each word on one scale, in articles or in per cent of each day's articles."""
    history = counts.on_days([word.key for word in chosen], editions)
    scale = {edition.day: 100 / max(edition.documents, 1) if share else 1 for edition in editions}
    values = [{day: found[n] * scale[day] for day, found in history.items()} for n in range(len(chosen))]
    top = charts.ceiling(max((value for row in values for value in row.values()), default=0), 0.2 if share else 2)
    series = []
    for n, (word, row) in enumerate(zip(chosen, values, strict=True)):
        line, area = axis.outlines(row, top)
        peak = max(row, key=row.__getitem__, default=None)
        series.append({"word": word, "line": line, "area": area, "peak": peak, "most": peak and history[peak][n]})
    table = [
        (
            day,
            [
                (word.key, f"{row[day]:.1f}%" if share else f"{row[day]:,}")
                for word, row in zip(chosen, values, strict=True)
            ],
        )
        for day in (history if len(history) <= TABULATED else ())
    ]
    return {"series": series, "levels": charts.levels(top, "%" * share), "table": table}
