"""List filters whose cost does not grow with the archive: a few links, and a box for anything else."""

from collections.abc import Iterator
from datetime import date
from functools import cached_property
from typing import Any

from django.contrib.admin import SimpleListFilter
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.utils.formats import date_format

from wotd.decisions.documents import members_of, title_of
from wotd.models import Assignment, Category, Day, Decision, Document, Story
from wotd.queries.search import from_source

Rows = QuerySet[Any]
Choices = list[tuple[str, str]]
# Negate these rather than ask for None: SQLite takes "IS NULL" for a rare value, and sorts all that its index finds.
EDITED, GIVEN = Q(editor_label__isnull=False), Q(given_label__isnull=False)


class Filter(SimpleListFilter):
    box = ""  # the type of its input, if it has one
    template = "admin/screens/filter.html"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        return []

    def has_output(self) -> bool:
        return bool(self.box or self.lookup_choices or self.value())

    def choices(self, changelist: Any) -> Iterator[Any]:
        self.others = {name: value for name, value in changelist.params.items() if name != self.parameter_name}
        return super().choices(changelist)

    def queryset(self, request: HttpRequest, queryset: Rows) -> Rows:
        try:
            return self.narrow(queryset, value) if (value := self.value()) else queryset
        except ValueError as error:
            raise IncorrectLookupParameters(error) from error

    def narrow(self, rows: Rows, value: str) -> Rows:
        raise NotImplementedError


class DayFilter(Filter):
    title = parameter_name = "day"
    box = "date"
    days = Day.objects.all()

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        return [(str(day), date_format(day.date, "D j M Y")) for day in self.days.order_by("-date")[:5]]

    def narrow(self, rows: Rows, value: str) -> Rows:
        return rows.filter(day=date.fromisoformat(value))


class RecentDayFilter(DayFilter):
    """Keeps to the newest published days, unless a day is chosen."""

    RECENT = 7
    days = Day.objects.published()

    def choices(self, changelist: Any) -> Iterator[Any]:
        everything, *days = super().choices(changelist)
        return iter([everything | {"display": f"The newest {self.RECENT}"}, *days])

    def queryset(self, request: HttpRequest, queryset: Rows) -> Rows:
        if self.value():
            return super().queryset(request, queryset)
        return queryset.filter(day__in=list(self.days.order_by("-date")[: self.RECENT]))


class PublishedDayFilter(DayFilter):
    """Shows one published day's results: the newest, unless another is chosen."""

    days = Day.objects.published()

    def value(self) -> str | None:
        return super().value() or next((str(day) for day, _ in self.lookup_choices), None)

    def choices(self, changelist: Any) -> Iterator[Any]:
        _, *days = super().choices(changelist)
        return iter(days)

    def queryset(self, request: HttpRequest, queryset: Rows) -> Rows:
        return super().queryset(request, queryset) if self.value() else self.of_run(queryset, 0)

    @cached_property
    def day(self) -> Day | None:
        return self.days.filter(date=date.fromisoformat(self.value() or str(date.min))).first()

    @property
    def is_stale(self) -> bool:
        return self.day is not None and self.days.stale().filter(pk=self.day.pk).exists()

    def narrow(self, rows: Rows, value: str) -> Rows:
        return self.of_run(rows, self.day.published_run_id or 0 if self.day else 0)

    def of_run(self, rows: Rows, run: int) -> Rows:
        return rows.filter(run=run)


class CategoryFilter(Filter):
    title = parameter_name = "category"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        return list(Category.objects.active().values_list("slug", "name"))

    def narrow(self, rows: Rows, value: str) -> Rows:
        category = Category.objects.filter(slug=value).first()
        return self.within(rows, category) if category else rows.none()

    def within(self, rows: Rows, category: Category) -> Rows:
        return rows.filter(category=category.pk)


class DocumentCategoryFilter(CategoryFilter):
    """Goes by what the list shows: an editor's label, else the published category, else the source's label."""

    def within(self, rows: Rows, category: Category) -> Rows:
        homes = Category.objects.homes()
        merged = [other for other, home in homes.items() if home == category]
        current = Assignment.objects.filter(document=OuterRef("pk"), run__published_day__isnull=False)
        filed = Q(Exists(current.filter(category__in=merged))) | Q(~Exists(current), given_label__in=merged)
        found = rows.filter(Q(editor_label__in=merged) | (~Q(editor_label__in=list(homes)) & filed))
        # Without this, a category that is new or empty would be sought in every document.
        totals = dict(Day.objects.values_list("date", "published_run__totals"))
        days = {day for day, counts in totals.items() if any(str(other.pk) in (counts or ()) for other in merged)}
        if len(days) > len(totals) / 2:
            return found
        labelled = Document.objects.filter(Q(editor_label__in=merged) | Q(given_label__in=merged))
        return found.filter(day__in=days.union(labelled.values_list("day", flat=True).distinct()))


class SourceFilter(Filter):
    title = parameter_name = "source"
    box = "search"

    def narrow(self, rows: Rows, value: str) -> Rows:
        return from_source(rows, value)


class LabelledByFilter(Filter):
    title = "who labelled"
    parameter_name = "by"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        authors = Decision.objects.order_by("author").values_list("author", flat=True).distinct()[:20]
        kinds = [("classifier", "The classifier"), ("source", "Its source"), ("editor", "Any editor")]
        return kinds + [(f"editor:{author}", author) for author in authors]

    def narrow(self, rows: Rows, value: str) -> Rows:
        who, _, name = value.partition(":")
        if who == "editor":
            return rows.filter(Q(labelled_by=name) if name else Q(), EDITED)
        return rows.filter(~EDITED, GIVEN if who == "source" else ~GIVEN)


class ExcludedFilter(Filter):
    title = "exclusion"
    parameter_name = "excluded"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        return [("yes", "Excluded")]

    def narrow(self, rows: Rows, value: str) -> Rows:
        return rows.filter(excluded=True)


class StoryFilter(Filter):
    """Reached from a story, so it lists only that one."""

    title = parameter_name = "story"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        slug = self.value()
        return [(story.slug, title_of(story)) for story in Story.objects.filter(slug=slug)] if slug else []

    def narrow(self, rows: Rows, value: str) -> Rows:
        return rows.filter(pk__in=members_of(Story.objects.filter(slug=value)))
