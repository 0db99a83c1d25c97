"""What the admin's screens share: lists that stay quick, and one way to make a decision and report it."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import cached_property, partial
from typing import Any, ClassVar, Concatenate, ParamSpec

from django.contrib import admin, messages
from django.contrib.admin.views.main import PAGE_VAR
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import models, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.http import url_has_allowed_host_and_scheme, urlencode
from django.utils.safestring import SafeString
from django.utils.timezone import localtime
from django.views.decorators.http import require_POST

from wotd.decisions.documents import exclude
from wotd.decisions.log import Refused
from wotd.jobs.health import trouble
from wotd.models import Category, Decision
from wotd.wording import counted

P = ParamSpec("P")
View = Callable[..., HttpResponse]


class MoreThan(int):
    """A count that stopped early. Django's own templates print it, as in "Select all 300+ documents"."""

    def __str__(self) -> str:
        return f"{int(self)}+"


class CappedPaginator(Paginator):  # type: ignore[type-arg]
    """Counts only a few pages past the one shown, because a full count reads every row."""

    AHEAD = 5
    shown = 1

    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        cap = (self.shown + self.AHEAD) * self.per_page
        found = len(rows.values_list("pk")[: cap + 1])
        return MoreThan(cap) if found > cap else found


class Screen(admin.ModelAdmin):  # type: ignore[type-arg]
    """Rows are neither added nor deleted here unless a screen says so, and columns do not sort."""

    heading = ""
    intro = ""
    empty = "Nothing matches."
    list_per_page = 50
    list_max_show_all = 0
    list_select_related: ClassVar[Any] = ()
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    sortable_by = ()
    change_list_template = "admin/screens/list.html"
    change_form_template = "admin/screens/form.html"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_paginator(self, request: HttpRequest, queryset: Any, per_page: int, *args: Any, **kwargs: Any) -> Any:
        paginator = CappedPaginator(queryset, per_page)
        with suppress(ValueError):
            paginator.shown = min(max(int(request.GET.get(PAGE_VAR, 1)), 1), 10**6)
        return paginator

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        title = self.heading or str(self.opts.verbose_name_plural).capitalize()
        return super().changelist_view(request, {"title": title, **(extra_context or {})})

    def route(self, pattern: str, view: View, name: str, permission: str, *, post: bool = True) -> URLPattern:
        """An address under this screen's own, for those who hold the permission."""

        def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            if not request.user.has_perm(f"wotd.{permission}"):
                raise PermissionDenied
            return view(request, **kwargs)

        protected = self.admin_site.admin_view(require_POST(guarded) if post else guarded)
        return path(pattern, protected, name=f"wotd_{self.opts.model_name}_{name}")

    def page(self, request: HttpRequest, template: str, **context: Any) -> TemplateResponse:
        context = self.admin_site.each_context(request) | {"opts": self.opts} | context
        return TemplateResponse(request, f"admin/screens/{template}.html", context)


class ReadOnlyScreen(Screen):
    list_display_links = None

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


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


def back(request: HttpRequest) -> HttpResponseRedirect:
    """To the page whose button was pressed."""
    target = request.POST.get("next") or request.headers.get("Referer", "")
    safe = target.startswith(("/", "http")) and url_has_allowed_host_and_scheme(target, request.get_host())
    return HttpResponseRedirect(target if safe else reverse("admin:index"))


def address(name: str, *args: Any, **query: Any) -> str:
    return reverse(f"admin:wotd_{name}", args=args) + (f"?{urlencode(query)}" if query else "")


def link(url: str, text: object) -> SafeString:
    return format_html('<a href="{}">{}</a>', url, text)


def button(url: str, text: str) -> SafeString:
    """Posts the empty form that every page has, so it can stand inside a list's own form or a message."""
    return format_html('<button class="small-button" form="act" formaction="{}">{}</button>', url, text)


def undo_button(decision: Decision) -> SafeString:
    return button(address("decision_undo", decision.pk), "Undo")


def badge(text: object, mood: str = "") -> SafeString:
    return format_html('<span class="badge {}">{}</span>', mood, text)


def chip(name: object, colour: int) -> SafeString:
    return format_html('<span class="chip c{}">{}</span>', colour, name)


def noted(main: object, note: object) -> SafeString:
    return format_html('{}<span class="note">{}</span>', main, note)


def when(moment: datetime) -> str:
    return date_format(localtime(moment), "j M Y, H:i")
