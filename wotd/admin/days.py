"""Days. Editors can look; only staff can re-run."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern
from django.utils.formats import date_format

from wotd.admin import filters
from wotd.admin.base import ReadOnlyScreen, back
from wotd.admin.markup import address, badge, link
from wotd.admin.runs import rerun, state_badge
from wotd.models import Day, Run, Word


class RangeForm(forms.Form):
    first = forms.DateField()
    last = forms.DateField()


class StaleFilter(filters.Filter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> filters.Choices:
        return [("stale", "New or stale")]

    def narrow(self, rows: Any, value: str) -> filters.Rows:
        return rows.stale()  # type: ignore[no-any-return]


@admin.register(Day)
class DayAdmin(ReadOnlyScreen):
    intro = "A stale day has changed since it was published. Readers see its last published run until the next is done."
    empty = "No day matches. A day appears with its first document."
    change_list_template = "admin/screens/days.html"
    list_display = ["day", "state", "word", "articles", "last_run"]
    list_filter = [StaleFilter]
    list_select_related = ["published_run"]
    date_hierarchy = "date"
    ordering = ["-date"]
    actions = ["rerun"]

    def has_rerun_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("wotd.add_run")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Day]:
        newest = Run.objects.filter(day=OuterRef("pk")).order_by("-pk")
        top = Word.objects.filter(run=OuterRef("published_run"), rank__isnull=False).visible().order_by("rank")
        return Day.objects.annotate(
            is_stale=Exists(Day.objects.stale().filter(pk=OuterRef("pk"))),
            run_id=Subquery(newest.values("pk")[:1]),
            run_state=Subquery(newest.values("state")[:1]),
            top=Subquery(top.values("label")[:1]),
        )

    def get_urls(self) -> list[URLPattern]:
        return [self.route("rerun/", self.range_view, "rerun", "add_run"), *super().get_urls()]

    @admin.action(description="Re-run", permissions=["rerun"])
    def rerun(self, request: HttpRequest, days: QuerySet[Day]) -> None:
        rerun(request, days.values_list("date", flat=True))

    def range_view(self, request: HttpRequest) -> HttpResponse:
        form = RangeForm(request.POST)
        if form.is_valid():
            self.rerun(request, Day.objects.filter(date__range=sorted(form.cleaned_data.values())))
        else:
            messages.error(request, "Nothing was queued: give the first and the last day, as YYYY-MM-DD.")
        return back(request)

    def day(self, day: Day) -> str:
        return link(address("document_changelist", day=day), date_format(day.date, "D j M Y"))

    def state(self, day: Any) -> str:
        if not day.published_run:
            return badge("not published", "warn")
        return badge("stale", "warn") if day.is_stale else badge("up to date", "good")

    @admin.display(description="Word of the day")
    def word(self, day: Any) -> str:
        return link(address("word_changelist", day=day), day.top) if day.top else ""

    @admin.display(description="Counted")
    def articles(self, day: Day) -> str:
        return f"{day.published_run.documents:,}" if day.published_run else ""

    def last_run(self, day: Any) -> str:
        return link(address("run_change", day.run_id), state_badge(day.run_state)) if day.run_id else ""
