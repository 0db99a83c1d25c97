"""The admin's forms."""

from typing import Any

from django import forms

from profiles import judging, queries
from profiles.core.judgements import Scores, score
from profiles.models import Comparison, NoProfile, SynonymClass


class ComparisonForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Comparison
        fields = ["name", "first", "last"]
        help_texts = {"name": "Any spelling or short form.", "last": "Leave both dates empty for the last 30 days."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["first"].required = self.fields["last"].required = False

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        try:
            subject = queries.find_subject(data["name"])
            first, last = queries.period_of(subject, data["first"], data["last"])
        except NoProfile as reason:
            raise forms.ValidationError(str(reason)) from None
        if Comparison.objects.filter(key=subject.key, first=first, last=last).exists():
            raise forms.ValidationError(f"{subject.name} has a comparison for this period already.")
        self.instance.key = subject.key
        return {"name": subject.name, "first": first, "last": last}


class SynonymForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = SynonymClass
        fields = ["members"]

    def clean_members(self) -> str:
        members: str = self.cleaned_data["members"].replace(",", "\n")
        words = SynonymClass(members=members).words
        if len(set(words)) < 2:
            raise forms.ValidationError("Give at least two words or phrases.")
        for other in SynonymClass.objects.exclude(pk=self.instance.pk):
            if shared := set(map(str.casefold, words)) & set(map(str.casefold, other.words)):
                raise forms.ValidationError(f"“{min(shared)}” is in another class: {other}.")
        return "\n".join(words)


class PicksForm(forms.Form):
    picked = forms.MultipleChoiceField(widget=forms.CheckboxSelectMultiple, required=False)
    favourites = forms.MultipleChoiceField(widget=forms.CheckboxSelectMultiple, required=False)

    def __init__(self, pool: list[str], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.pool = pool
        for field in self.fields.values():
            field.choices = [(word, word) for word in pool]  # type: ignore[attr-defined]

    def clean(self) -> None:
        try:
            self.scores = score(self.pool, *(self.cleaned_data.get(name, ()) for name in ("picked", "favourites")))
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


class UploadForm(forms.Form):
    file = forms.FileField(label="CSV file")

    def __init__(self, pool: list[str], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.pool = pool

    def clean_file(self) -> dict[str, Scores]:
        try:
            return judging.read_csv(self.cleaned_data["file"].read(judging.MAX_BYTES + 1), self.pool)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
