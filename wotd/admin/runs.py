"""Runs and their progress. Editors can look; only staff can retry and cancel."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.utils.formats import date_format
from django.utils.html import format_html

from wotd.admin import filters
from wotd.admin.base import ReadOnlyScreen, back
from wotd.admin.deciding import warn_if_stalled
from wotd.admin.markup import address, badge, link, when
from wotd.jobs import request_runs
from wotd.models import Run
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
