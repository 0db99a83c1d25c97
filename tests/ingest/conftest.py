import io

import pytest
from django.core.management import CommandError, call_command

from tests.ingest.web import serving
from wotd.ingest import Options, read


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def records_in(save):
    return lambda name, content, **options: list(read(save(name, content), Options(**options)))


@pytest.fixture
def wotd(db):
    """Runs a command, and returns all that it said. A failure ends in "FAILED"."""

    def wotd(*arguments):
        said = io.StringIO()
        try:
            call_command(*map(str, arguments), stdout=said, stderr=said)
        except CommandError as error:
            said.write(f"{error} FAILED")
        return said.getvalue()

    return wotd


@pytest.fixture
def site(settings):
    settings.WOTD_ALLOW_PRIVATE_FEEDS = True
    with serving() as site:
        yield site
