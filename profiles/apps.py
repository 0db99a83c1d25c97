from typing import Any

from django.apps import AppConfig


class ProfilesConfig(AppConfig):
    name = "profiles"

    def ready(self) -> None:
        from wotd.pipeline import published

        published.connect(ask_for_profiles)


def ask_for_profiles(**_: Any) -> None:
    """Only notes that there is work, so publishing never waits for it."""
    from wotd.jobs import enqueue

    enqueue("profiles.jobs.refresh")
