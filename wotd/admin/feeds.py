"""Feeds and their health. No request here fetches anything: the next round of polling does."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.timesince import timesince

from wotd.admin.base import Screen
from wotd.admin.markup import badge, noted
from wotd.ingest import Unusable, limits, subscriptions
from wotd.models import Category, Feed

BADGES = {Feed.Health.WELL: "good", Feed.Health.FAILING: "warn", Feed.Health.SILENT: "warn", Feed.Health.DEAD: "bad"}


class FeedForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Feed
        fields = ["url", "title", "category", "full_text", "active"]
        help_texts = {"url": "Of the feed, or of its site.", "title": "Left empty, it is taken from the feed."}

    def clean_url(self) -> str:
        try:
            return subscriptions.feed_address(self.cleaned_data["url"])
        except Unusable as error:
            raise forms.ValidationError(f"This is not usable: {error}.") from error


class ListForm(forms.Form):
    file = forms.FileField(label="OPML file", required=False, help_text="Any feed reader can export one.")
    starter = forms.BooleanField(label="Starter list", required=False, help_text="About 40 well-known English feeds.")

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data.values()):
            raise forms.ValidationError("Choose a file, or tick the starter list.")


class HealthFilter(admin.SimpleListFilter):
    title = parameter_name = "health"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("trouble", "Failing or dead"), *Feed.Health.choices]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Feed]) -> QuerySet[Feed]:
        if not self.value():
            return queryset
        if self.value() == "trouble":
            return queryset.filter(failures__gt=0)
        return queryset.filter(pk__in=[feed.pk for feed in Feed.objects.all() if feed.health == self.value()])


@admin.register(Feed)
class FeedAdmin(Screen):
    intro = "Dead: three days of errors. Silent: a week with no new item."
    empty = "No feed matches. Add one by its address, or add a list."
    change_list_template = "admin/screens/feeds.html"
    has_add_permission = admin.ModelAdmin.has_add_permission
    has_delete_permission = admin.ModelAdmin.has_delete_permission
    sortable_by = ["name", "state", "items_a_day", "succeeded"]  # type: ignore[assignment]
    form = FeedForm
    list_display = ["name", "state", "items_a_day", "succeeded"]
    list_filter = [HealthFilter, "category", "full_text"]
    search_fields = ["title", "url"]
    actions = ["poll_now", "pause", "export"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Feed]:
        return Feed.objects.with_rate()

    def get_readonly_fields(self, request: HttpRequest, obj: Feed | None = None) -> list[str]:
        health = ["state", "items_a_day", "last_success", "last_item", "last_error", "last_error_at", "next_poll"]
        return health if obj else []

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        choices = Category.objects.filter(Q(retired=False) | Q(pk__in=Feed.objects.values("category")))
        return super().formfield_for_foreignkey(db_field, request, queryset=choices, **kwargs)

    def save_model(self, request: HttpRequest, obj: Feed, form: FeedForm, change: bool) -> None:
        if change and "url" in form.changed_data:
            obj.first_url = obj.first_url or form.initial["url"]  # so that its items keep their identity
            obj.failures, obj.not_before, obj.last_success = 0, None, None
        obj.etag = obj.last_modified = ""  # a new label or address applies to the items that it lists now
        obj.next_poll = timezone.now()
        obj.save()

    def get_urls(self) -> list[URLPattern]:
        return [self.route("import/", self.import_view, "import", "add_feed", post=False), *super().get_urls()]

    def import_view(self, request: HttpRequest) -> HttpResponse:
        form = ListForm(request.POST, request.FILES) if request.method == "POST" else ListForm()
        if form.is_valid():
            file, starter = form.cleaned_data["file"], form.cleaned_data["starter"]
            lists = [file.read(limits.FETCH_BYTES + 1)] if file else []
            try:
                for result in map(subscriptions.import_opml, lists + [subscriptions.starter_list()] * starter):
                    messages.success(request, str(result))
                    for refused in result.refused[:10]:
                        messages.warning(request, f"Skipped {refused}")
                return redirect("admin:wotd_feed_changelist")
            except Unusable as error:
                form.add_error("file", f"This is {error}.")
        return self.page(request, "feed_list", title="Add a list of feeds", form=form)

    @admin.display(description="feed", ordering="title")
    def name(self, feed: Feed) -> str:
        return noted(str(feed)[:60], capfirst(feed.problem))

    @admin.display(description="health", ordering="failures")
    def state(self, feed: Feed) -> str:
        return badge(feed.health.label, BADGES.get(feed.health, ""))

    @admin.display(description="items a day", ordering="week")
    def items_a_day(self, feed: Feed) -> float:
        return feed.items_a_day

    @admin.display(description="last success", ordering="last_success")
    def succeeded(self, feed: Feed) -> str:
        return f"{timesince(feed.last_success, depth=1)} ago" if feed.last_success else "never"

    @admin.action(description="Poll now, and resume if paused", permissions=["change"])
    def poll_now(self, request: HttpRequest, feeds: QuerySet[Feed]) -> None:
        count = feeds.update(active=True, next_poll=timezone.now())
        self.message_user(
            request, f"Feeds to be polled within a minute, unless their servers asked for a pause: {count}."
        )

    @admin.action(description="Pause", permissions=["change"])
    def pause(self, request: HttpRequest, feeds: QuerySet[Feed]) -> None:
        self.message_user(request, f"Feeds paused: {feeds.update(active=False, failures=0)}.")

    @admin.action(description="Export as OPML", permissions=["view"])
    def export(self, request: HttpRequest, feeds: QuerySet[Feed]) -> HttpResponse:
        headers = {"Content-Disposition": 'attachment; filename="feeds.opml"'}
        return HttpResponse(
            subscriptions.export_opml(feeds.select_related("category")), content_type="text/x-opml", headers=headers
        )
