"""What the admin's screens share: lists that stay quick, and addresses of their own."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any, ClassVar

from django.contrib import admin
from django.contrib.admin.views.main import PAGE_VAR
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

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
        if "%00" in request.META.get("QUERY_STRING", ""):
            return HttpResponseRedirect(request.path)  # PostgreSQL cannot even look for a NUL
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


def back(request: HttpRequest) -> HttpResponseRedirect:
    """To the page whose button was pressed."""
    target = request.POST.get("next") or request.headers.get("Referer", "")
    safe = target.startswith(("/", "http")) and url_has_allowed_host_and_scheme(target, request.get_host())
    return HttpResponseRedirect(target if safe else reverse("admin:index"))
