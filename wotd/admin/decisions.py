"""The log of decisions."""

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern
from django.utils.html import format_html

from wotd.admin.base import ReadOnlyScreen, back
from wotd.admin.deciding import warn_if_stalled
from wotd.admin.markup import badge, noted, undo_button, when
from wotd.decisions.log import Refused, undo
from wotd.models import Decision
from wotd.wording import counted


@admin.register(Decision)
class DecisionAdmin(ReadOnlyScreen):
    intro = "Every change by an editor, newest first. Undo any of them, in any order: later decisions stay in force."
    empty = "No decision matches."
    list_display = ["decision", "state"]
    list_filter = ["author"]
    search_fields = ["summary"]
    ordering = ["-pk"]

    def get_urls(self) -> list[URLPattern]:
        return [self.route("<int:pk>/undo/", self.undo_view, "undo", "change_decision"), *super().get_urls()]

    def undo_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        decision = get_object_or_404(Decision, pk=pk)
        try:
            kept = undo(request.user.get_username(), decision)
        except Refused as refusal:
            messages.error(request, str(refusal))
        else:
            rest = f" A later decision still holds for {counted(kept, 'item')}." if kept else ""
            messages.success(request, f"Undone: {decision.summary[:500]}.{rest}")
            if decision.days:
                warn_if_stalled(request)
        return back(request)

    def decision(self, decision: Decision) -> str:
        summary = format_html("<s>{}</s>", decision) if decision.undone else decision.summary
        return noted(summary, f"{decision.author}, {when(decision.created)}; {counted(decision.days, 'day')} queued")

    def state(self, decision: Decision) -> str:
        return badge(f"undone by {decision.undone_by}") if decision.undone else undo_button(decision)
