from django import apps
from django.contrib.admin.apps import SimpleAdminConfig
from django.db.models.signals import post_migrate

from wotd.groups import create_groups


class WotdConfig(apps.AppConfig):
    default = True
    name = "wotd"
    verbose_name = "Word of the Day"

    def ready(self) -> None:
        # Each app's permissions are made on its own signal, so they are all there after the last one's.
        *_, last = (app for app in apps.apps.get_app_configs() if app.models_module)
        post_migrate.connect(create_groups, sender=last)


class AdminConfig(SimpleAdminConfig):
    """The URLs discover the admin, so commands start without it."""

    default_site = "wotd.adminsite.Site"
