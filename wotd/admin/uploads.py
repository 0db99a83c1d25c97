"""Uploading a file to import. A worker reads it, and its page shows the report."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import linebreaksbr

from wotd import jobs
from wotd.admin.base import Screen
from wotd.admin.deciding import warn_if_stalled
from wotd.ingest import limits
from wotd.ingest.columns import NAMES
from wotd.ingest.dates import parse_date
from wotd.ingest.files import is_encoding
from wotd.ingest.readers import FORMATS
from wotd.models import Upload

COLUMNS = [f"{field}_column" for field in NAMES]
ORDERS = [
    (None, "As the file's dates show"),
    (True, "Day first: 03/04 is 3 April"),
    (False, "Month first: 03/04 is 4 March"),
]


class UploadForm(forms.ModelForm):  # type: ignore[type-arg]
    file = forms.FileField(
        help_text=f"{FORMATS}, or a zip or gzip of them; up to {limits.UPLOAD_BYTES // limits.MB} MB."
    )
    day_first = forms.NullBooleanField(label="Order of dates", widget=forms.Select(choices=ORDERS), required=False)
    date = forms.DateField(required=False, help_text="For records that have no date, as 2025-03-18.")
    source = forms.CharField(required=False, max_length=limits.NAME_CHARACTERS, help_text="For records that name none.")
    encoding = forms.CharField(required=False, help_text="For text that is not Unicode or Western, as windows-1251.")
    title_column = forms.CharField(required=False)
    text_column = forms.CharField(required=False)
    published_column = forms.CharField(required=False, label="Date column")
    id_column = forms.CharField(required=False)
    url_column = forms.CharField(required=False)
    source_column = forms.CharField(required=False)
    category_column = forms.CharField(required=False)

    class Meta:
        model = Upload
        fields = ["dry_run"]
        help_texts = {"dry_run": "Report what would happen, and store nothing."}

    def clean_file(self) -> UploadedFile:
        file: UploadedFile = self.cleaned_data["file"]
        if (file.size or 0) > limits.UPLOAD_BYTES:
            raise forms.ValidationError("This file is too large to upload. Compress it, or use `wotd import`.")
        return file

    def clean_date(self) -> str | None:
        try:
            return parse_date(day).date().isoformat() if (day := self.cleaned_data["date"]) else None
        except ValueError as error:
            raise forms.ValidationError("Enter a valid date.") from error

    def clean_encoding(self) -> str:
        name: str = self.cleaned_data["encoding"]
        if name and not is_encoding(name):
            raise forms.ValidationError("This is not a known encoding.")
        return name

    def options(self) -> dict[str, Any]:
        given = self.cleaned_data
        columns = {field: given[name] for field, name in zip(NAMES, COLUMNS, strict=True) if given[name]}
        return {"columns": columns, **{name: given[name] for name in ("day_first", "date", "source", "encoding")}}


@admin.register(Upload)
class UploadAdmin(Screen):
    intro = "Files are imported in the background. A repeat adds nothing."
    empty = "Nothing has been uploaded."
    has_add_permission = admin.ModelAdmin.has_add_permission
    has_delete_permission = admin.ModelAdmin.has_delete_permission
    form = UploadForm
    list_display = ["name", "state", "outcome", "uploaded_by", "created"]
    list_filter = ["state"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Upload]:
        return Upload.objects.defer("content")

    def get_fieldsets(self, request: HttpRequest, obj: Upload | None = None) -> Any:
        if obj:
            return [(None, {"fields": ["name", "state", "uploaded_by", "created", "full_report"]})]
        more = {"fields": ["date", "source", "encoding", *COLUMNS], "classes": ["collapse"]}
        return [(None, {"fields": ["file", "day_first", "dry_run"]}), ("If the report asks for more", more)]

    def has_change_permission(self, request: HttpRequest, obj: Upload | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Upload, form: UploadForm, change: bool) -> None:
        file = form.cleaned_data["file"]
        obj.name, obj.content, obj.options = file.name, file.read(), form.options()
        obj.uploaded_by = request.user.get_username()
        obj.save()
        jobs.enqueue("wotd.ingest.uploads.import_upload", obj.pk)

    def response_add(self, request: HttpRequest, obj: Upload, post_url_continue: str | None = None) -> HttpResponse:
        return redirect("admin:wotd_upload_change", obj.pk)

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        upload = kwargs.get("obj")
        context |= {"show_save_and_add_another": False, "show_save_and_continue": False}
        response = super().render_change_form(request, context, *args, **kwargs)
        if upload and upload.state in Upload.UNFINISHED:
            response["Refresh"] = "3"
            warn_if_stalled(request)
        return response

    @admin.display(description="outcome")
    def outcome(self, upload: Upload) -> str:
        return upload.report.rpartition("\n")[2]

    @admin.display(description="report")
    def full_report(self, upload: Upload) -> str:
        return linebreaksbr(
            upload.report or "The file is read in the background. This page shows its report when done."
        )
