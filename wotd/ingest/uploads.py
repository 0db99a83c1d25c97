"""Importing an uploaded file in the background."""

import tempfile
from pathlib import Path

from django.utils import timezone

from wotd.ingest.dates import parse_date
from wotd.ingest.files import File
from wotd.ingest.importing import Import
from wotd.ingest.records import Options
from wotd.models import Upload

ATTEMPTS = 3
REPORT_LINES = 2000


def import_upload(pk: int) -> None:
    """A job. It is safe to repeat, as any import is."""
    row = Upload.objects.filter(pk=pk, state__in=Upload.UNFINISHED)
    if not (upload := row.first()):
        return
    report: list[str] = []
    if upload.attempts < ATTEMPTS:
        row.update(state=Upload.State.RUNNING, attempts=upload.attempts + 1)
        used = _import(upload, report)
    else:
        used, report = False, [f"The import broke off {ATTEMPTS} times; the worker's log has the details."]
    if len(report) > REPORT_LINES:
        report[REPORT_LINES // 2 : -REPORT_LINES // 2] = ["…"]
    text = "\n".join("".join(filter(str.isprintable, line)) for line in report)
    row.update(state=Upload.State.DONE if used else Upload.State.FAILED, report=text, content=b"")


def _import(upload: Upload, report: list[str]) -> bool:
    zone, given = timezone.get_default_timezone(), dict(upload.options)
    day = given.pop("date", None)
    options = Options(zone, date=parse_date(day, zone) if day else None, **given)
    with tempfile.TemporaryDirectory(prefix="wotd-") as folder:
        path = Path(folder, "upload")
        path.write_bytes(upload.content)
        return Import(options, report.append, upload.dry_run).run([File(upload.name, path, options.encoding)])
