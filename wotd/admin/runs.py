"""Days and their runs. Editors can look; only staff can re-run, retry and cancel."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.utils.formats import date_format
from django.utils.html import format_html

from wotd.admin import filters
from wotd.admin.base import ReadOnlyScreen, address, back, badge, link, warn_if_stalled, when
from wotd.jobs import request_runs
from wotd.models import Day, Run, Word
from wotd.pipeline import STAGES
from wotd.pipeline.queue import cancel
from wotd.wording import counted

MOODS: dict[str, str] = {Run.State.PUBLISHED: "good", Run.State.RUNNING: "warn", Run.State.FAILED: "bad"}


def rerun(request: HttpRequest, dates: Iterable[date]) -> list[Run]:
    """Queue the days and say so. A day that is queued already keeps its one run."""
    runs = request_runs(dates, request.user.get_username())
    if not runs:
        messages.error(request, "Nothing was queued: there are no documents on those days.")
        return runs
    progress = address("run_change", runs[0].pk) if len(runs) == 1 else address("run_changelist")
    messages.success(request, format_html("{} queued. {}", counted(len(runs), "day"), link(progress, "See progress")))
    warn_if_stalled(request)
    return runs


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


@admin.register(Run)
class RunAdmin(ReadOnlyScreen):
    intro = "Each run analyses one day. Open one for its progress, its timings and the words that came and went."
    empty = "No run matches."
    list_display = ["run", "progress", "requested", "requested_by", "counted", "took"]
    list_filter = ["state", filters.DayFilter]
    ordering = ["-pk"]
    actions = ["retry", "cancel"]

    def has_rerun_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("wotd.add_run")

    def has_cancel_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("wotd.change_run")

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("<int:pk>/retry/", self.retry_view, "retry", "add_run"),
            self.route("<int:pk>/cancel/", self.cancel_view, "cancel", "change_run"),
            *super().get_urls(),
        ]

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if not (run := self.get_object(request, object_id)):
            raise Http404
        title = f"Run {run.pk}: {date_format(run.day_id, 'l j F Y')}"
        context = {"run": run, "badge": state_badge(run.state), "stages": stages_of(run), "took": self.took(run)}
        context["waiting"] = not run.finished and Run.objects.active().filter(day__lt=run.day_id).count()
        return self.page(request, "progress" if "HX-Request" in request.headers else "run", title=title, **context)

    @admin.action(description="Run these days again", permissions=["rerun"])
    def retry(self, request: HttpRequest, runs: QuerySet[Run]) -> None:
        rerun(request, runs.values_list("day", flat=True))

    @admin.action(description="Cancel", permissions=["cancel"])
    def cancel(self, request: HttpRequest, runs: QuerySet[Run]) -> None:
        if number := sum(map(cancel, runs.filter(finished=None))):
            messages.success(request, f"{counted(number, 'run')} cancelled. Readers keep what was last published.")
        else:
            messages.warning(request, "Nothing was cancelled: it had ended already.")

    def retry_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        runs = rerun(request, [get_object_or_404(Run, pk=pk).day_id])
        return redirect(address("run_change", runs[-1].pk)) if runs else back(request)

    def cancel_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        self.cancel(request, Run.objects.filter(pk=pk))
        return back(request)

    def run(self, run: Run) -> str:
        return link(address("run_change", run.pk), run)

    @admin.display(description="State")
    def progress(self, run: Run) -> str:
        stage = f"at {run.stage}" if run.state in (Run.State.RUNNING, Run.State.FAILED) else ""
        return format_html("{} {}", state_badge(run.state), stage)

    def requested(self, run: Run) -> str:
        return when(run.created)

    def counted(self, run: Run) -> str:
        return f"{run.documents:,}" if run.timings else ""

    def took(self, run: Run) -> str:
        return f"{sum(run.timings.values()):,.1f} s" if run.timings else ""


def state_badge(state: str) -> str:
    return badge(state, MOODS.get(state, ""))


def stages_of(run: Run) -> list[dict[str, Any]]:
    def state(name: str) -> str:
        if name in run.timings or run.state == Run.State.PUBLISHED:
            return badge("done", "good")
        return state_badge(run.state) if name == run.stage else ""

    return [
        {"title": stage.title, "state": state(stage.name), "seconds": run.timings.get(stage.name)} for stage in STAGES
    ]
