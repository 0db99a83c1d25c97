"""The ready-made groups. Editors relabel and curate; staff also re-run days and manage feeds."""

from typing import Any

from django.apps import apps as installed
from django.apps.registry import Apps
from django.db.models import Q


def may(actions: str, models: str) -> Q:
    names = [f"{action}_{model}" for action in actions.split() for model in models.split()]
    return Q(content_type__app_label="wotd", codename__in=names)


EDITOR = (
    may("view", "word entity day run")
    | may("view change", "document story source category decision")
    | may("add", "category")
    | may("view add delete", "rule")
    | Q(content_type__app_label="profiles")
)
STAFF = EDITOR | may("add change", "run") | may("view add change delete", "feed upload")
GROUPS = {"Editor": EDITOR, "Staff": STAFF}


def create_groups(using: str, apps: Apps = installed, **kwargs: Any) -> None:
    """Runs after every migration, so that the groups cover new models. It takes no permission away."""
    try:
        groups, permissions = (apps.get_model("auth", name).objects.using(using) for name in ("Group", "Permission"))
    except LookupError:  # only some apps were migrated
        return
    for name, allowed in GROUPS.items():
        group, _ = groups.get_or_create(name=name)
        group.permissions.add(*permissions.filter(allowed).values_list("pk", flat=True))
