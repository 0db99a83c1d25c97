"""A day's words and names, and the page on which one term is edited."""

from typing import Any, ClassVar

from django import forms
from django.contrib import admin, messages
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils.html import format_html

from wotd.admin import filters
from wotd.admin.base import ReadOnlyScreen, back
from wotd.admin.deciding import decide
from wotd.admin.markup import address, badge, button, chip, link
from wotd.admin.rules import lift_button
from wotd.core.kinds import Kind
from wotd.decisions import spellings, terms
from wotd.decisions.log import Refused
from wotd.models import Day, Decision, Entity, Rule, Word
from wotd.models.terms import KINDS
from wotd.views.converters import TextConverter

NAME_KINDS = [(value, name) for value, name in KINDS if value >= Kind.PERSON]


class TermForm(forms.Form):
    """The address names the term and the day; a button adds what to do, and what was typed or chosen beside it."""

    key = forms.RegexField(f"^{TextConverter.regex}\\Z", max_length=100)
    day = forms.ModelChoiceField(Day.objects.all(), required=False)
    do = forms.CharField(required=False)
    text = forms.CharField(max_length=2000, required=False)
    kind = forms.TypedChoiceField(choices=NAME_KINDS, coerce=int, required=False)


def carry_out(author: str, key: str, day: Day | None, do: str, text: str, kind: int | str) -> Decision:
    if do == "hide":
        return terms.hide(author, [key])
    if do == "hide-day" and day:
        return terms.hide(author, [key], day.date)
    if do == "pin" and day:
        return terms.pin(author, key, day.date)
    if do == "retype" and kind:
        return terms.retype(author, key, Kind(int(kind)))
    if do == "merge":
        return terms.merge(author, [key], spellings.known_key(text))
    if do == "alias":
        return terms.merge(author, spellings.keys_like(key, text), key)
    if do == "split":
        return terms.split(author, spellings.keys_like(key, text), key)
    raise Refused("Nothing was changed: a day or a choice was missing.")


class PickedAdmin(ReadOnlyScreen):
    """Its buttons carry the term's key, not the row's id, so they still work after the day has been run again."""

    empty = "Nothing matches on this day."
    list_filter = [filters.PublishedDayFilter, filters.CategoryFilter]
    list_select_related = ["category"]
    search_fields = ["label"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rules = Rule.objects.on(OuterRef("day")).filter(key=OuterRef("key"))
        rows: QuerySet[Any] = super().get_queryset(request).annotate(day=F("run__day"))
        return rows.annotate(  # type: ignore[no-any-return]
            hidden=Subquery(rules.filter(action=Rule.Action.HIDE).values("pk")[:1]),
            pinned=Exists(rules.filter(action=Rule.Action.PIN)),
        )

    def term(self, row: Any) -> str:
        state = badge("hidden", "warn") if row.hidden else badge("pinned", "good") if row.pinned else ""
        return format_html("{} {}", link(address("word_edit", key=row.key, day=row.day), row.label), state)

    @admin.display(description="Category")
    def filed_under(self, row: Any) -> str:
        return chip(row.category, row.category.colour)

    @admin.display(description="Hide")
    def hiding(self, row: Any) -> str:
        if row.hidden:
            return button(address("rule_lift", row.hidden), "Show again")
        return format_html("{} {}", self.act(row, "hide-day", "This day"), self.act(row, "hide", "For good"))

    def act(self, row: Any, do: str, text: str) -> str:
        return button(address("word_decide", key=row.key, day=row.day, do=do), text)


@admin.register(Entity)
class EntityAdmin(PickedAdmin):
    heading = "Names"
    intro = "Open a name to give it aliases, merge it, split it or change its type."
    list_display = ["rank", "term", "kind", "filed_under", "documents", "hiding"]
    ordering = ["rank"]


@admin.register(Word)
class WordAdmin(PickedAdmin):
    intro = "Hiding takes effect at once. Words with no rank are only on their category’s page."
    list_display = ["rank", "term", "filed_under", "documents", "hiding", "pin"]
    ordering: ClassVar[Any] = [F("rank").asc(nulls_last=True), "-score"]

    def pin(self, row: Any) -> str:
        return "" if row.hidden or row.pinned else self.act(row, "pin", "Pin")

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("edit/", self.edit_view, "edit", "add_rule", post=False),
            self.route("decide/", self.decide_view, "decide", "add_rule"),
            *super().get_urls(),
        ]

    def decide_view(self, request: HttpRequest) -> HttpResponse:
        form = TermForm(request.GET.dict() | request.POST.dict())
        if form.is_valid():
            decide(request, carry_out, **form.cleaned_data)
        else:
            messages.error(request, f"Nothing was changed: the {' and '.join(form.errors)} could not be used.")
        return back(request)

    def edit_view(self, request: HttpRequest) -> HttpResponse:
        form = TermForm(request.GET)
        if not form.is_valid():
            messages.error(request, "That address names no word or day. Choose one here.")
            return redirect(address("word_changelist"))
        key, day = form.cleaned_data["key"], form.cleaned_data["day"] or Day.objects.published().last()
        term = spellings.find(key)
        rules = Rule.objects.filter(Q(key=key) | Q(target=key)).order_by("action", "day", "key")
        names = Entity.objects.filter(run__published_day=day).exclude(key=key).order_by("rank")
        return self.page(
            request,
            "term",
            title=spellings.label_of(key),
            term=term,
            key=key,
            day=day,
            url=address("word_decide", key=key, day=day or ""),
            spellings=[text for text in getattr(term, "spellings", "").split("\t") if text and text != str(term)],
            kinds=NAME_KINDS if term and term.kind >= Kind.PERSON else [],
            rules=[(terms.describe(rule), lift_button(rule)) for rule in rules],
            names=names.values_list("label", flat=True)[:200] if day else [],
        )
