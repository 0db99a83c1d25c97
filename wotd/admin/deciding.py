"""The one way in which a screen makes a decision and reports it."""

from collections.abc import Callable
from functools import partial
from typing import Any, Concatenate, ParamSpec

from django.contrib import admin, messages
from django.db import models, transaction
from django.http import HttpRequest
from django.utils.html import format_html

from wotd.admin.base import Screen
from wotd.admin.markup import undo_button
from wotd.decisions.documents import exclude
from wotd.decisions.log import Refused
from wotd.jobs.health import trouble
from wotd.models import Category, Decision
from wotd.wording import counted

P = ParamSpec("P")


class DecidingScreen(Screen):
    """Its form is saved as decisions, by `save_model`, and only the fields that the editor changed."""

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        form = super().get_form(request, *args, **kwargs)
        for field in form.base_fields.values():
            field.show_hidden_initial = True  # so a form that was open for a while reverts nobody else's work
        return form

    def message_user(
        self, request: HttpRequest, message: Any, level: Any = messages.INFO, *args: Any, **kw: Any
    ) -> None:
        if level != messages.SUCCESS:  # `decide` says what was done, in place of "changed successfully"
            super().message_user(request, message, level, *args, **kw)


def decide(
    request: HttpRequest, action: Callable[Concatenate[str, P], Decision], *args: P.args, **kwargs: P.kwargs
) -> Decision | None:
    """Make a decision as the signed-in editor, and say what came of it."""
    try:
        decision = action(request.user.get_username(), *args, **kwargs)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return None
    queued = f" {counted(decision.days, 'day')} queued." if decision.days else ""
    messages.success(request, format_html("{}.{} {}", decision.summary[:500], queued, undo_button(decision)))
    if decision.days:
        warn_if_stalled(request)
    return decision


def warn_if_stalled(request: HttpRequest) -> None:
    def warn() -> None:
        if message := trouble():
            messages.warning(request, message)

    transaction.on_commit(warn)  # asking the broker takes time, which must not be spent holding the database


def relabel_actions(relabel: Callable[..., Decision]) -> dict[str, Any]:
    """An action for each category, so that relabelling needs no second page."""

    def act(category: Category | None, screen: Screen, request: HttpRequest, rows: models.QuerySet[Any]) -> None:
        decide(request, relabel, rows, category)

    # The admin formats each description with %.
    choices: list[tuple[Category | None, str, str]] = [
        (category, f"relabel_{category.slug}", f"Relabel as {category}".replace("%", "%%"))
        for category in Category.objects.active()
    ]
    choices.append((None, "clear_label", "Clear the editor’s label"))
    return {name: (partial(act, category), name, description) for category, name, description in choices}


@admin.action(description="Exclude from the counts", permissions=["change"])
def exclude_rows(screen: Screen, request: HttpRequest, rows: models.QuerySet[Any]) -> None:
    decide(request, exclude, rows)


@admin.action(description="Include again", permissions=["change"])
def include_rows(screen: Screen, request: HttpRequest, rows: models.QuerySet[Any]) -> None:
    decide(request, exclude, rows, False)
