"""Documents, which editors relabel and exclude."""

from typing import Any, ClassVar

from django import forms
from django.contrib import admin, messages
from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.defaultfilters import truncatechars
from django.template.loader import render_to_string
from django.urls import URLPattern
from django.utils.html import format_html

from wotd.admin import filters
from wotd.admin.base import back
from wotd.admin.deciding import DecidingScreen, decide, exclude_rows, include_rows, relabel_actions
from wotd.admin.markup import address, badge, chip, link, noted, undo_button, when
from wotd.core.query import BadQuery
from wotd.decisions.documents import exclude, relabel
from wotd.models import Assignment, Category, Day, Document
from wotd.queries.search import matching
from wotd.wording import web_link


def filed(document: Document) -> Assignment | None:
    """What the published run made of a document that the screen loaded."""
    return next(iter(vars(document)["filed"]), None)


def standing(document: Document, homes: dict[Category, Category]) -> tuple[Category | None, str]:
    """Its category, and on whose word."""
    if document.editor_label in homes:
        return homes[document.editor_label], f"Labelled by {document.labelled_by or 'an editor'}"
    assignment = filed(document)
    guess = homes.get(assignment.category) if assignment and assignment.category else None
    if document.given_label in homes and guess in (None, homes[document.given_label]):
        return homes[document.given_label], "Labelled by its source"
    if not assignment or not guess:
        return None, "No category" if assignment else "Not analysed yet"
    if assignment.confidence == 1 and not assignment.evidence:
        return guess, "As last published"
    return guess, f"{assignment.confidence or 0:.0%} sure" + (f": {assignment.evidence}" if assignment.evidence else "")


class DocumentForm(forms.ModelForm):  # type: ignore[type-arg]
    editor_label = forms.ModelChoiceField(
        Category.objects.active(),
        required=False,
        label="Editor’s label",
        empty_label="None: decide automatically",
        help_text="It holds in every run, and the classifier learns from it.",
    )
    excluded = forms.BooleanField(required=False, help_text="An excluded document is kept, but counts for nothing.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A label in a category that was since retired stays on offer, or saving the form would clear it.
        field: Any = self.fields["editor_label"]
        field.queryset = Category.objects.filter(Q(retired=False) | Q(pk=self.instance.editor_label_id))


@admin.register(Document)
class DocumentAdmin(DecidingScreen):
    intro = "Choose a category in a row to relabel it at once, or tick rows and choose an action."
    empty = "No document matches. Documents come from feeds, uploads and the import command."
    form = DocumentForm
    fields = ["editor_label", "excluded", "category", "story", "origin", "original", "body"]
    readonly_fields = ["category", "story", "origin", "original", "body"]
    list_display_links = None
    list_filter = [
        filters.StoryFilter,
        filters.DayFilter,
        filters.DocumentCategoryFilter,
        filters.SourceFilter,
        filters.LabelledByFilter,
        filters.ExcludedFilter,
    ]
    search_fields = ["title"]
    ordering: ClassVar[Any] = ["-day_id", "-published", "-pk"]
    actions = [exclude_rows, include_rows]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Document]:
        published = Assignment.objects.filter(Exists(Day.objects.filter(published_run=OuterRef("run"))))
        current = Prefetch("assignments", published.select_related("category", "cluster__story"), to_attr="filed")
        return self.model.objects.prefetch_related("source", "editor_label", "given_label", current)  # type: ignore[no-any-return]

    def get_list_display(self, request: HttpRequest) -> Any:
        homes, editable = Category.objects.homes(), self.has_change_permission(request)
        choices = [category for category, home in homes.items() if category == home]

        def category(document: Document) -> str:
            current, reason = standing(document, homes)
            context = {"document": document, "current": current, "reason": reason, "choices": choices}
            return render_to_string("admin/screens/label.html", context) if editable else noted(current or "", reason)

        return ["document", category]

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        return (relabel_actions(relabel) if self.has_change_permission(request) else {}) | super().get_actions(request)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Document], search_term: str
    ) -> tuple[QuerySet[Document], bool]:
        try:
            return matching(queryset, search_term) if search_term.strip() else queryset, False
        except BadQuery as error:
            messages.error(request, str(error))
            return queryset.none(), False

    def get_urls(self) -> list[URLPattern]:
        return [self.route("<int:pk>/label/", self.label_view, "label", "change_document"), *super().get_urls()]

    def label_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        category = get_object_or_404(
            Category.objects.active(), slug=request.POST.get(f"label-{pk}", "").replace("\0", "")
        )
        document = Document.objects.filter(pk=get_object_or_404(Document, pk=pk).pk)
        if "HX-Request" not in request.headers:
            decide(request, relabel, document, category)
            return back(request)
        decision = relabel(request.user.get_username(), document, category)
        return HttpResponse(format_html("{} {}", badge(f"Saved as {category}", "good"), undo_button(decision)))

    def save_model(self, request: HttpRequest, obj: Document, form: Any, change: bool) -> None:
        document = Document.objects.filter(pk=obj.pk)
        if "editor_label" in form.changed_data:
            decide(request, relabel, document, obj.editor_label)
        if "excluded" in form.changed_data:
            decide(request, exclude, document, obj.excluded)

    def document(self, document: Document) -> str:
        title = link(address("document_change", document.pk), truncatechars(str(document), 160) or "(no title)")
        lead = truncatechars(document.text[:300], 170) if document.title else ""
        return noted(noted(title, lead), self.origin(document))

    @admin.display(description="Source")
    def origin(self, document: Document) -> str:
        assignment = filed(document)
        remark = (
            (document.excluded and "excluded")
            or (document.source.excluded and "its source is excluded")
            or (assignment and (assignment.skipped or (assignment.duplicate_of_id and "a copy")))
        )
        source = link(address("document_changelist", source=document.source.name), document.source)
        return format_html("{} · {} {}", source, when(document.published), badge(remark, "warn") if remark else "")

    def category(self, document: Document) -> str:
        current, reason = standing(document, Category.objects.homes())
        return noted(chip(current, current.colour), reason) if current else reason

    def story(self, document: Document) -> str:
        cluster = (assignment := filed(document)) and assignment.cluster
        return link(address("story_change", cluster.story_id), cluster) if cluster and cluster.story_id else "None"

    def original(self, document: Document) -> str:
        return link(document.url, document.url) if web_link(document.url) else "No link"

    @admin.display(description="Text")
    def body(self, document: Document) -> str:
        return truncatechars(document.text, 20_000) or ("Dropped by retention." if document.pruned else "None")
