"""Stories. The list shows a day's clusters but selects their stories, which a re-run in the meantime leaves valid."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import AdminTextInputWidget
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.html import format_html_join

from wotd.admin import filters
from wotd.admin.deciding import DecidingScreen, decide, relabel_actions
from wotd.admin.markup import address, chip, link, noted
from wotd.decisions.documents import relabel_stories, rename_story, title_of
from wotd.models import Category, Story
from wotd.wording import counted


class StoryDayFilter(filters.PublishedDayFilter):
    def of_run(self, rows: filters.Rows, run: int) -> filters.Rows:
        shown = {"label": "label", "size": "size", "sources": "sources", "headline": "headline__title"}
        shown |= {"category": "category", "section": "category__name", "colour": "category__colour"}
        found: filters.Rows = rows.filter(clusters__run=run).annotate(
            **{n: F(f"clusters__{f}") for n, f in shown.items()}
        )
        return found.order_by("-size", "slug")


class StoryForm(forms.ModelForm):  # type: ignore[type-arg]
    name = forms.CharField(
        max_length=200,
        required=False,
        widget=AdminTextInputWidget(attrs={"class": "vLargeTextField"}),
        help_text="Leave it empty, and each day’s run names the story.",
    )
    label = forms.ModelChoiceField(
        Category.objects.active(),
        required=False,
        label="Relabel as",
        empty_label="Leave it where it is",
        help_text="Labels all of its documents, on every day below.",
    )


@admin.register(Story)
class StoryAdmin(DecidingScreen):
    intro = "Tick stories and choose an action to relabel all of their documents, on every day. Open one to rename it."
    empty = "No story matches on this day."
    form = StoryForm
    fields = ["name", "label", "days"]
    readonly_fields = ["days"]
    list_display = ["story", "filed_under", "documents"]
    list_display_links = None
    list_filter = [StoryDayFilter, filters.CategoryFilter]
    search_fields = ["name"]

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        return relabel_actions(relabel_stories) if self.has_change_permission(request) else {}

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Any], search_term: str) -> Any:
        for word in search_term.split():
            queryset = queryset.filter(Q(name__icontains=word) | Q(label__icontains=word) | Q(headline__icontains=word))
        return queryset, False

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        title = title_of(kwargs["obj"])
        return super().render_change_form(request, context | {"subtitle": title, "original": title}, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Story, form: Any, change: bool) -> None:
        if "name" in form.changed_data:
            decide(request, rename_story, obj, obj.name)
        if category := form.cleaned_data["label"]:
            decide(request, relabel_stories, Story.objects.filter(pk=obj.pk), category)

    def story(self, row: Any) -> str:
        return noted(link(address("story_change", row.pk), row.name or row.label), row.headline or "")

    @admin.display(description="Category")
    def filed_under(self, row: Any) -> str:
        return chip(row.section, row.colour)

    def documents(self, row: Any) -> str:
        return noted(link(address("document_changelist", story=row.slug), row.size), counted(row.sources, "source"))

    def days(self, story: Story) -> str:
        clusters = story.clusters.filter(run__published_day__isnull=False).select_related("run", "category", "headline")
        rows = (
            (
                link(reverse("story", args=[cluster.run.day_id, story.slug]), date_format(cluster.run.day_id, "j M Y")),
                chip(cluster.category, cluster.category.colour),
                link(
                    address("document_changelist", story=story.slug, day=cluster.run.day_id),
                    counted(cluster.size, "document"),
                ),
                cluster.headline or "",
            )
            for cluster in clusters.order_by("-run__day_id")
        )
        return format_html_join("", '<p>{} {} {}<span class="note">{}</span></p>', rows) or "It is on no published day."
