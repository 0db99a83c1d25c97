"""Comparisons of the methods, editors' judgements of their words, and synonym classes."""

import csv
from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.html import format_html_join

from profiles import judging, queries, tables
from profiles.forms import ComparisonForm, PicksForm, SynonymForm, UploadForm
from profiles.models import PERIODS, Comparison, Judgement, Profiled, SynonymClass
from wotd.jobs import enqueue
from wotd.jobs.health import trouble
from wotd.models import Day


@admin.register(Comparison)
class ComparisonAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = ComparisonForm
    list_display = ["name", "first", "last", "documents", "judges"]
    search_fields = ["name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Comparison]:
        return Comparison.objects.annotate(judges=Count("judgements")).order_by("-last", "name")

    @admin.display(ordering="judges")
    def judges(self, comparison: Any) -> int:
        return int(comparison.judges)

    def save_model(self, request: HttpRequest, obj: Comparison, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        enqueue("profiles.jobs.compare", obj.pk)

    def response_add(self, request: HttpRequest, obj: Comparison, post_url_continue: str | None = None) -> HttpResponse:
        return redirect("admin:profiles_comparison_change", obj.pk)

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        table = tables.of_significance(*queries.significant_entities())
        return super().changelist_view(request, {"title": "Comparisons of the profile methods", "table": table})

    def get_urls(self) -> list[URLPattern]:
        views = {"change": self.show, "judge": self.judge, "upload": self.upload, "words": self.words}
        own = [
            path(f"<int:pk>/{name}/", self.admin_site.admin_view(view), name=f"profiles_comparison_{name}")
            for name, view in views.items()
        ]
        return [*own, *super().get_urls()]

    def find(self, request: HttpRequest, pk: int, permission: str) -> Comparison:
        if not request.user.has_perm(f"profiles.{permission}"):
            raise PermissionDenied
        return get_object_or_404(Comparison, pk=pk)

    def page(self, request: HttpRequest, name: str, comparison: Comparison, **context: Any) -> TemplateResponse:
        context |= {"opts": self.opts, "title": str(comparison), "comparison": comparison}
        template = f"admin/profiles/comparison/{name}.html"
        return TemplateResponse(request, template, self.admin_site.each_context(request) | context)

    def show(self, request: HttpRequest, pk: int) -> HttpResponse:
        comparison = self.find(request, pk, "view_comparison")
        return self.page(
            request,
            "show",
            comparison,
            tables=tables.of_comparison(comparison.results, comparison.anova),
            agreement=tables.of_agreement(comparison.agreement),
            trouble="" if comparison.note else trouble(),
        )

    def judge(self, request: HttpRequest, pk: int) -> HttpResponse:
        comparison, judge = self.find(request, pk, "add_judgement"), request.user.get_username()
        earlier = comparison.judgements.filter(judge=judge).values_list("scores", flat=True).first() or {}
        initial = {"picked": list(earlier), "favourites": [word for word in earlier if earlier[word] == 2]}
        form = PicksForm(comparison.pool, request.POST or None, initial=initial)
        if comparison.results and form.is_valid():
            return self.recorded(request, comparison, {judge: form.scores})
        return self.page(
            request, "judge", comparison, form=form, rows=zip(form["picked"], form["favourites"], strict=True)
        )

    def upload(self, request: HttpRequest, pk: int) -> HttpResponse:
        comparison = self.find(request, pk, "add_judgement")
        form = UploadForm(comparison.pool, request.POST or None, request.FILES or None)
        if form.is_valid():
            return self.recorded(request, comparison, form.cleaned_data["file"])
        return self.page(request, "upload", comparison, form=form)

    def recorded(self, request: HttpRequest, comparison: Comparison, judges: dict[str, Any]) -> HttpResponse:
        judging.record(comparison, judges)
        self.message_user(request, f"Saved the picks of {', '.join(judges)}. The correlations follow in a moment.")
        return redirect("admin:profiles_comparison_change", comparison.pk)

    def words(self, request: HttpRequest, pk: int) -> HttpResponse:
        """The sheet for a judge to fill in. A word begins with a letter or digit, so none is read as a formula."""
        disposition = {"Content-Disposition": 'attachment; filename="words-to-judge.csv"'}
        response = HttpResponse("\ufeff", "text/csv; charset=utf-8", headers=disposition)
        pool = self.find(request, pk, "view_comparison").pool
        csv.writer(response).writerows([judging.COLUMNS, *(["", word, 0] for word in pool)])
        return response


@admin.register(Judgement)
class JudgementAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """They are made from a comparison's page; here they can be read and deleted."""

    list_display = ["comparison", "judge", "picks"]
    fields = ["comparison", "judge", "picks"]

    @admin.display(description="Picks (the five best in bold)")
    def picks(self, judgement: Judgement) -> str:
        words = sorted(judgement.scores.items(), key=lambda item: (-item[1], item[0]))
        return format_html_join(", ", "<{0}>{1}</{0}>", (("b" if mark == 2 else "span", word) for word, mark in words))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def delete_model(self, request: HttpRequest, obj: Judgement) -> None:
        self.delete_queryset(request, Judgement.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Judgement]) -> None:
        comparisons = set(queryset.values_list("comparison", flat=True))
        queryset.delete()
        for pk in comparisons:
            enqueue("profiles.jobs.compare", pk)


@admin.register(SynonymClass)
class SynonymClassAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = SynonymForm
    search_fields = ["members"]

    def save_model(self, request: HttpRequest, obj: SynonymClass, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        remake_profiles()

    def delete_model(self, request: HttpRequest, obj: SynonymClass) -> None:
        self.delete_queryset(request, SynonymClass.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[SynonymClass]) -> None:
        queryset.delete()
        remake_profiles()


def remake_profiles() -> None:
    """Those of the last month; older ones follow when their day is run again."""
    if newest := Day.objects.published().last():
        Profiled.objects.filter(run__day__gt=newest.date - timedelta(PERIODS[-1])).delete()
        enqueue("profiles.jobs.refresh")
