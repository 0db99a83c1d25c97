"""A word on one day, and a name over time."""

from datetime import date

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse

from wotd.core.keys import name_key
from wotd.core.kinds import Kind
from wotd.models import Run, Term
from wotd.queries import articles, categories, counts, days, entities, stories, terms, words
from wotd.queries.companions import Companion, companions
from wotd.queries.days import Edition
from wotd.views import charts
from wotd.views.common import Context, day_page, run_or_404, term_on
from wotd.views.parameters import OneDay

LINES, STORIES, COMPANIONS = 8, 4, 12


def search_for(text: str) -> HttpResponse:
    return HttpResponseRedirect(reverse("search", query={"q": terms.unlisted(text).label}))


def lookup(request: HttpRequest, key: str) -> HttpResponse:
    """Any word, on the last day that it was common."""
    term = terms.resolve(key)
    day = term and (days.before(days.shifted(term.last_seen, 1)) or days.newest())
    while term and day and terms.hidden([term.key], day):
        day = days.before(day)
    return redirect("word", day, term.key) if term and day else search_for(key)


def word(request: HttpRequest, date: date, key: str) -> HttpResponse:
    run = run_or_404(date)
    term = term_on(run, key)
    if not term:
        return search_for(key)
    if term.key != key:
        return redirect("word", date, term.key)
    pick = next(iter(words.picked(run.pk, key)), None)
    context = portrait(run, term, pick.headline_id if pick else None)
    picked = words.days_picked(key, limit=31)
    context |= {"pick": pick, "label": pick.label if pick else term.label, "picked": picked}
    context["pinned"] = pick and pick.rank == 1 and terms.pinned_on(date) == key
    context["category"] = pick and context["categories"][pick.category_id]
    context["companions"] = context["companions"][:COMPANIONS]
    history = context["history"]
    if earlier := [edition for edition in context["editions"] if edition.day < date and history[edition.day] > 2]:
        context |= changes(key, context["companions"], earlier[-1])
    return day_page(request, "word.html", run, context, daily=True)


def entity(request: HttpRequest, key: str) -> HttpResponse:
    chosen = OneDay.of(request).day
    run = run_or_404(chosen or entities.last_ranked(key))
    term = term_on(run, key)
    if not term:
        return search_for(key)
    if term.kind < Kind.PERSON:
        namesake = Term.objects.filter(key=name_key(key), kind__gte=Kind.PERSON).first()
        if not namesake:
            return redirect("word", run.day_id, term.key)
        term = namesake
    if term.key != key:
        return HttpResponseRedirect(reverse("entity", args=[term.key], query={"day": chosen} if chosen else None))
    context = portrait(run, term)
    ranked = entities.history(key, context["editions"])
    tones = {day: name.points for day, name in sorted(ranked.items()) if name.positive is not None}
    top = charts.ceiling(max(map(abs, tones.values()), default=0), 10)
    axis = context["chart"].axis
    levels = [charts.Tick("0%", f"+{top}"), charts.Tick("50%", "0"), charts.Tick("100%", f"−{top}")]
    name = ranked.get(run.day_id)
    context |= {
        "label": term.label,
        "name": name,
        "category": name and context["categories"][name.category_id],
        "tone": charts.Columns(axis, levels, axis.bars(tones, top, 0.5)),
        "companions": [other for other in context["companions"] if other.is_name][:COMPANIONS],
        "step": reverse("entity", args=[key]) + "?day=",
    }
    return day_page(request, "entity.html", run, context)


def portrait(run: Run, term: Term, headline: int | None = None) -> Context:
    """What both pages tell of a term."""
    ids = counts.documents_with(term.key, [run.pk])[run.pk]
    first, last, editions = days.month_around(run)
    history = {day: found for day, (found,) in counts.on_days([term.key], editions).items()}
    mentions = articles.appearances(articles.Selection(run.pk).only(ids))
    return {
        "categories": categories.by_id(),
        "term": term,
        "key": term.key,
        "is_name": term.kind >= Kind.PERSON,
        "spellings": terms.spellings(term),
        "documents": len(ids),
        "editions": editions,
        "history": history,
        "peak": max(history, key=history.__getitem__) if any(history.values()) else None,
        "chart": charts.columns(first, last, history),
        "stories": stories.holding(run, [each.cluster for each in mentions if not each.original], STORIES),
        "articles": articles.varied(mentions, LINES, headline),
        "coverage": articles.coverage(mentions),
        "companions": companions(run.pk, run.day_id, ids, term.key),
    }


def changes(key: str, now: list[Companion], earlier: Edition) -> Context:
    """How a word's company differs from that of the last day on which it was in the news."""
    ids = counts.documents_with(key, [earlier.run])[earlier.run]
    then = companions(earlier.run, earlier.day, ids, key)
    kept, known = {other.key for other in now}, {other.key for other in then}
    return {
        "earlier": earlier.day,
        "arrived": kept - known,
        "departed": [other for other in then[:COMPANIONS] if other.key not in kept],
    }
