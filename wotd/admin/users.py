"""Accounts. Making an editor is one form: a name, a password and a group."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import User
from django.http import HttpRequest

from wotd.groups import GROUPS

admin.site.unregister(User)


@admin.register(User)
class AccountAdmin(UserAdmin):  # type: ignore[type-arg]
    add_fieldsets = [(None, {"fields": ["username", "usable_password", "password1", "password2", "groups"]})]
    filter_horizontal = ["user_permissions"]
    list_display = ["username", "member_of", "is_superuser", "is_active", "last_login"]

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "groups":
            kwargs["widget"] = forms.CheckboxSelectMultiple
            kwargs["help_text"] = "Editors relabel and curate. Staff also re-run days and manage feeds."
        return super().formfield_for_manytomany(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        # Django lets only "staff status" into the admin, which is easily taken for the Staff group and left off.
        if "groups" in form.changed_data and any(group.name in GROUPS for group in form.cleaned_data["groups"]):
            obj.is_staff = True
        super().save_model(request, obj, form, change)

    def member_of(self, user: User) -> str:
        return ", ".join(group.name for group in user.groups.all())
