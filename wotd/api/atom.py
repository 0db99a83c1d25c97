"""Atom feeds, which give a reader alerts with no account."""

import re
from collections.abc import Callable, Iterable
from datetime import date, datetime, time
from functools import wraps
from html import escape
from typing import Any, NamedTuple

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.feedgenerator import Atom1Feed

from wotd import snippets
from wotd.core.query import BadQuery
from wotd.queries import articles, counts, days, terms
from wotd.queries.hidden import hidden_on
from wotd.queries.words import headlined
from wotd.views.common import category_or_404, life_or_404, path_or_404, run_or_404
from wotd.views.parameters import Sought
from wotd.wording import counted, long, segment, web_link

DAYS, HITS, LISTED = 14, 50, 10
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Entry(NamedTuple):
    title: str
    link: str
    html: str
    when: date | datetime
    author: str = ""


def feed(read: Callable[..., tuple[str, str, Iterable[Entry]]]) -> Callable[..., HttpResponse]:
    """Makes a view of a function that gives a feed's title, page and entries. An entry's link is its id."""

    @wraps(read)
    def view(request: HttpRequest, **arguments: Any) -> HttpResponse:
        title, page, entries = read(request, **arguments)
        page = request.build_absolute_uri(page)
        atom = Atom1Feed(
            NOT_XML.sub("", title), page, "", author_name="Word of the Day", feed_url=request.build_absolute_uri()
        )
        atom.feed["id"] = re.sub(r"[?&]token=[^&]*", "", atom.feed["feed_url"])  # its page may move on with the days
        for entry in entries:
            link = request.build_absolute_uri(entry.link)
            midnight = datetime.combine(entry.when, time(), timezone.get_default_timezone())
            title, html, author = (NOT_XML.sub("", text) for text in (entry.title, entry.html, entry.author))
            when = entry.when if isinstance(entry.when, datetime) else midnight
            atom.add_item(title, link, html, unique_id=link, pubdate=when, updateddate=when, author_name=author or None)
        return HttpResponse(atom.writeString("utf-8"), content_type=atom.content_type)

    return view


def recent() -> list[days.Edition]:
    last = days.newest() or date.max
    return days.editions(days.shifted(last, 1 - DAYS), last)[::-1]


def link_list(links: Iterable[tuple[str, str, str | None]]) -> str:
    """Each item is an address, its text and a remark. The address or the remark may be missing."""
    items = []
    for url, text, remark in links:
        link = f'<a href="{escape(url)}">{escape(text)}</a>' if url else escape(text)
        items.append(f"<li>{link}: {escape(remark)}</li>" if remark else f"<li>{link}</li>")
    return f"<ul>{''.join(items)}</ul>"


@feed
def words(request: HttpRequest, slug: str = "") -> tuple[str, str, list[Entry]]:
    category = category_or_404(slug) if slug else None
    editions = {edition.run: edition.day for edition in recent()}
    site = request.build_absolute_uri("/")
    by_run: dict[int, list[tuple[str, str, str]]] = {run: [] for run in editions}
    for run, key, label, headline in headlined(editions, category.pk if category else None):
        if len(by_run[run]) < LISTED:
            by_run[run].append((f"{site}day/{editions[run]}/word/{segment(key)}/", label, headline))
    entries = [
        Entry(
            f"{long(day)}: {', '.join(label for _, label, _ in by_run[run][:3])}",
            reverse("category", args=[day, category.slug]) if category else reverse("day", args=[day]),
            link_list(by_run[run]),
            day,
        )
        for run, day in editions.items()
        if by_run[run]
    ]
    return (
        f"Word of the Day: {category}" if category else "Word of the Day",
        f"/?category={slug}" if slug else "/",
        entries,
    )


@feed
def term(request: HttpRequest, key: str) -> tuple[str, str, list[Entry]]:
    if not (found := terms.followed(key)):
        raise Http404("That word cannot be followed.")
    editions = recent()
    hidden = hidden_on([edition.day for edition in editions])
    documents = counts.documents_with(found.key, [edition.run for edition in editions])
    listed = articles.by_id([pk for ids in documents.values() for pk in ids[-LISTED:]])
    latest = {each.pk: (web_link(each.url), each.source, each.title or snippets.passage(each.text)) for each in listed}
    entries = [
        Entry(
            f"{found.label}: {counted(len(ids), 'article')} on {long(edition.day)}",
            reverse("word", args=[edition.day, found.key]),
            link_list(latest[pk] for pk in ids if pk in latest),
            edition.day,
        )
        for edition in editions
        if (ids := documents[edition.run]) and found.key not in hidden[edition.day].keys
    ]
    return f"Word of the Day: {found.label}", reverse("lookup", args=[found.key]), entries


@feed
def story(request: HttpRequest, slug: str) -> tuple[str, str, list[Entry]]:
    slug, last, chapters = life_or_404(slug)
    entries = [
        Entry(
            chapter.headline or long(chapter.day),
            reverse("story", args=[chapter.day, slug]),
            f"{counted(chapter.size, 'article')} from {counted(chapter.sources, 'source')}.",
            chapter.day,
        )
        for chapter in chapters[: -DAYS - 1 : -1]
    ]
    page = reverse("story", args=[last, slug])
    if not chapters:
        return "Word of the Day", page, []
    biggest = run_or_404(max(chapters, key=lambda each: each.size).day)
    return f"Word of the Day: {path_or_404(biggest, slug)[-1].title}", page, entries


@feed
def search(request: HttpRequest) -> tuple[str, str, list[Entry]]:
    asked = Sought.of(request).search
    try:
        phrases = asked.phrases
    except BadQuery as error:
        raise BadRequest(error) from None
    entries = [
        Entry(
            hit.title or snippets.passage(hit.text)[:80],
            web_link(hit.url) or f"{reverse('articles', args=[hit.day])}#{hit.pk}",
            escape(snippets.passage(hit.text, phrases)),
            hit.published,
            hit.source,
        )
        for hit in articles.by_id([each.pk for each in asked.hits(HITS)])
    ]
    return f"Word of the Day: {asked.text}", reverse("search", query={"q": asked.text}), entries
