"""The stop list, and the other standing rules about terms."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern

from wotd.admin.base import ReadOnlyScreen, back
from wotd.admin.deciding import decide
from wotd.admin.markup import address, button, link
from wotd.core.keys import word_key
from wotd.decisions import terms
from wotd.models import Rule


def lift_button(rule: Rule) -> str:
    return button(address("rule_lift", rule.pk), "Lift")


@admin.register(Rule)
class RuleAdmin(ReadOnlyScreen):
    heading = "Stop list and rules"
    intro = "Every run applies these. A term on the stop list is left out of all words, names, keywords and profiles."
    empty = "No rule matches. Add stop words above, or open a word or a name."
    change_list_template = "admin/screens/rules.html"
    list_display = ["rule", "lift"]
    list_filter = ["action"]
    search_fields = ["key"]
    ordering = ["-pk"]
    actions = ["lift_rules"]

    def has_lift_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("wotd.delete_rule")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Rule], search_term: str
    ) -> tuple[QuerySet[Rule], bool]:
        return queryset.filter(key__icontains=word_key(search_term)), False

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("stop/", self.stop_view, "stop", "add_rule"),
            self.route("<int:pk>/lift/", self.lift_view, "lift", "delete_rule"),
            *super().get_urls(),
        ]

    def stop_view(self, request: HttpRequest) -> HttpResponse:
        decide(request, terms.stop, request.POST.get("words", ""))
        return back(request)

    def lift_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        self.lift_rules(request, Rule.objects.filter(pk=pk))
        return back(request)

    @admin.action(description="Lift these rules", permissions=["lift"])
    def lift_rules(self, request: HttpRequest, rules: QuerySet[Rule]) -> None:
        decide(request, terms.lift, list(rules))

    def rule(self, rule: Rule) -> str:
        return link(address("word_edit", key=rule.key, day=rule.day_id or ""), terms.describe(rule))

    def lift(self, rule: Rule) -> str:
        return lift_button(rule)
