import pytest

from profiles import jobs
from profiles.models import Profiled


@pytest.fixture
def profiled(news):
    """The invented news, with the profiles of its last two days."""
    for _ in range(2):
        jobs.refresh()
    assert Profiled.objects.count() == 2
    return news
