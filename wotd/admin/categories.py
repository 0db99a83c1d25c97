"""Categories: add, rename, recolour, merge and retire."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.template.defaultfilters import truncatechars

from wotd.admin.deciding import DecidingScreen, decide
from wotd.admin.markup import address, badge, chip, link
from wotd.decisions import categories
from wotd.models import Category
from wotd.palette import PALETTE


def free_colour() -> int:
    taken = set(Category.objects.active().values_list("colour", flat=True))
    return min(range(len(PALETTE)), key=taken.__contains__)


class CategoryForm(forms.ModelForm):  # type: ignore[type-arg]
    colour = forms.TypedChoiceField(
        choices=[(number, chip(colour.name, number)) for number, colour in enumerate(PALETTE)],
        coerce=int,
        initial=free_colour,
        widget=forms.RadioSelect(attrs={"class": "swatches"}),
    )
    seed_words = forms.CharField(
        required=False,
        max_length=10_000,
        widget=forms.Textarea(attrs={"rows": 4, "cols": 60}),
        help_text="Ten or twenty typical words, separated by commas. A built-in category adds them to its own.",
    )
    merged_into = forms.ModelChoiceField(
        Category.objects.all(),
        required=False,
        label="Merge into",
        empty_label="Not merged",
        help_text="Its documents, labels and seed words go to that category, and this one is retired.",
    )

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if Category.objects.exclude(pk=self.instance.pk).filter(name__iexact=name).exists():
            raise forms.ValidationError("There is a category of that name. If it is retired, bring it back instead.")
        return name

    def clean_seed_words(self) -> str:
        words: str = self.cleaned_data["seed_words"]
        if not words and not self.instance.pk:
            raise forms.ValidationError("A new category needs a few typical words to start from.")
        return words

    def clean_merged_into(self) -> Category | None:
        target: Category | None = self.cleaned_data["merged_into"]
        if target and target.pk != self.instance.merged_into_id and (target.retired or target == self.instance):
            raise forms.ValidationError("Choose another category, one that is in use.")
        brought_back = "retired" in self.changed_data and not self.cleaned_data["retired"]
        return None if brought_back else target


@admin.register(Category)
class CategoryAdmin(DecidingScreen):
    intro = "A new name, colour or position shows at once. Any other change queues every day to be run again."
    form = CategoryForm
    list_display = ["category", "state", "seeds", "position", "articles"]
    list_select_related = ["merged_into"]
    ordering = ["retired", "position", "slug"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("wotd.add_category")

    def get_fields(self, request: HttpRequest, obj: Category | None = None) -> Any:
        ending = ["retired", "merged_into"] if obj and obj.slug != Category.FALLBACK else []
        return ["name", "slug", "seed_words", "colour", "position", *ending]

    def get_readonly_fields(self, request: HttpRequest, obj: Category | None = None) -> list[str]:
        return ["slug"] if obj else []  # readers' links and imported labels use it

    def get_prepopulated_fields(self, request: HttpRequest, obj: Category | None = None) -> dict[str, Any]:
        return {} if obj else {"slug": ["name"]}

    def save_model(self, request: HttpRequest, obj: Category, form: Any, change: bool) -> None:
        if not change:
            decide(request, categories.add, obj)
        elif form.has_changed():
            decide(request, categories.change, obj, form.changed_data)

    def category(self, category: Category) -> str:
        return chip(category, category.colour)

    def state(self, category: Category) -> str:
        if category.retired:
            return badge(f"merged into {category.merged_into}" if category.merged_into else "retired", "warn")
        return "in use"

    @admin.display(description="Your seed words")
    def seeds(self, category: Category) -> str:
        return truncatechars(category.seed_words, 100)

    @admin.display(description="Documents")
    def articles(self, category: Category) -> str:
        return "" if category.retired else link(address("document_changelist", category=category.slug), "Show")
