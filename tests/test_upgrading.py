"""What an earlier release stored opens whole."""

from tests.installation import Installation
from tests.news import DAYS, records


def test_a_run_that_was_under_way_is_finished(tmp_path):
    site = Installation(tmp_path)
    site.add(records(DAYS[:1]))
    site.wotd("migrate", "wotd", "0003")
    site.python(
        "from wotd.models import Day, Run; Run.objects.create(day=Day.objects.get(), state='running', stage='label')"
    )
    site.wotd("run")
    assert site.export("stories")
