"""The review queue: the list of documents, with the classifier's least certain guesses first."""

from typing import Any

from django.contrib import admin
from django.db.models import F, QuerySet
from django.http import HttpRequest

from wotd.admin import filters
from wotd.admin.documents import DocumentAdmin
from wotd.models import Category, Document, Review


class GuessFilter(filters.CategoryFilter):
    def within(self, rows: filters.Rows, category: Category) -> filters.Rows:
        return rows.filter(guessed=category.pk)


@admin.register(Review)
class ReviewAdmin(DocumentAdmin):
    heading = "Review queue"
    intro = "The classifier’s least certain guesses come first. Correct or confirm them, and it learns from both."
    empty = "Nothing to review here. Guesses appear once a day has been analysed."
    list_filter = [filters.RecentDayFilter, GuessFilter, filters.SourceFilter]
    ordering = None

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_change_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("wotd.change_document")

    has_view_permission = has_change_permission

    def get_queryset(self, request: HttpRequest) -> QuerySet[Document]:
        documents = super().get_queryset(request).filter(~filters.EDITED, excluded=False)
        guesses = documents.filter(
            assignments__run=F("day__published_run"),
            assignments__confidence__lt=1,
            assignments__category__isnull=False,
            assignments__duplicate_of=None,
            assignments__skipped="",
        )
        return guesses.alias(guessed=F("assignments__category")).order_by("assignments__confidence", "pk")
