"""A profile on its entity's page, and the sentences behind each of its words."""

from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from profiles import queries
from wotd import snippets
from wotd.core.sentences import sentences as split
from wotd.queries import articles, terms
from wotd.views.parameters import Page


def for_templates(request: HttpRequest) -> dict[str, object]:
    """A context processor, by which an entity's page gets its ten words without importing this app."""
    return {"ten_words": queries.ten_words}


def sentences(request: HttpRequest, key: str, day: date, days: int, word: str) -> HttpResponse:
    profile = next((p for p in queries.latest(key, day) if (p.day_id, p.days) == (day, days)), None)
    words = queries.shown_words([profile])[0] if profile else []
    chosen = next((one for one in words if one.slug == word), None)
    if not profile or not chosen:  # a later run may have chosen other words
        return redirect(reverse("entity", args=[key], query={"day": str(day)}))
    page = Page.of(request).among(articles.in_order(profile.evidence[chosen.place]))
    names = terms.spellings(terms.resolve(key) or terms.unlisted(key))
    lines = [(document, _best_sentence(document, chosen.spellings, names)) for document in articles.by_id(list(page))]
    context = {"profile": profile, "words": words, "word": chosen, "page": page, "lines": lines}
    return render(request, "profiles/sentences.html", context)


def _best_sentence(document: articles.Article, spellings: list[str], names: list[str]) -> str:
    """One that holds the word, and the name too if there is one; nothing if the word is only in the title."""
    word, name = snippets.pattern(tuple(spellings)), snippets.pattern(tuple(names))
    found = list(filter(word.search, split(document.text)))
    return max(found, key=lambda sentence: bool(name.search(sentence)), default="")
