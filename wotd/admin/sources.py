"""Sources, which editors can exclude."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from wotd.admin.deciding import DecidingScreen, decide, exclude_rows, include_rows
from wotd.admin.filters import ExcludedFilter
from wotd.admin.markup import address, badge, link
from wotd.decisions.documents import exclude
from wotd.models import Source


@admin.register(Source)
class SourceAdmin(DecidingScreen):
    intro = "An excluded source’s documents are kept, but count for nothing, past or future."
    fields = ["excluded", "articles"]
    readonly_fields = ["articles"]
    list_display = ["name", "state", "articles"]
    list_filter = [ExcludedFilter]
    search_fields = ["name"]
    actions = [exclude_rows, include_rows]

    def save_model(self, request: HttpRequest, obj: Source, form: Any, change: bool) -> None:
        if form.has_changed():
            decide(request, exclude, Source.objects.filter(pk=obj.pk), obj.excluded)

    def state(self, source: Source) -> str:
        return badge("excluded", "warn") if source.excluded else "counted"

    @admin.display(description="Documents")
    def articles(self, source: Source) -> str:
        return link(address("document_changelist", source=source.name), "Show its documents")
