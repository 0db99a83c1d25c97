"""The admin site. It is outside wotd.admin because the modules there need it as they load."""

from typing import Any

from django.contrib.admin import AdminSite
from django.http import HttpRequest
from django.template.response import TemplateResponse

SECTIONS = {
    "Articles": ["Review", "Document", "Story", "Source", "Category"],
    "Curation": ["Word", "Entity", "Rule", "Decision"],
    "Operations": ["Day", "Run", "Feed", "Upload"],
}
NAMES = {"Review": "Review queue", "Entity": "Names", "Rule": "Stop list and rules"}


class Site(AdminSite):
    site_header = site_title = "Word of the Day"
    index_title = "Overview"
    index_template = "admin/overview.html"
    empty_value_display = ""

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        from wotd.admin.overview import overview

        return super().index(request, overview(request) | (extra_context or {}))

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """The menu goes by task, not by alphabet."""
        apps = super().get_app_list(request, app_label)
        sections = []
        for app in (app for app in apps if app["app_label"] == "wotd"):
            models = {model["object_name"]: model for model in app["models"]}
            for title, names in SECTIONS.items():
                shown = [models.pop(name) for name in names if name in models]
                shown = [model | {"name": NAMES.get(model["object_name"], model["name"])} for model in shown]
                sections.append(app | {"name": title, "models": shown})
            app["models"] = list(models.values())
        apps.sort(key=lambda app: app["app_label"] not in ("wotd", "profiles"))
        return [app for app in sections + apps if app["models"]]
