"""A run that was under way starts again, since its stages now hand each other different artifacts."""

from typing import Any

from django.db import migrations


def restart(apps: Any, editor: Any) -> None:
    runs = apps.get_model("wotd", "Run").objects.using(editor.connection.alias)
    runs.filter(state__in=["queued", "running"]).update(stage="analyse")


class Migration(migrations.Migration):
    dependencies = [("wotd", "0003_search")]
    operations = [migrations.RunPython(restart, migrations.RunPython.noop, elidable=True)]
