from datetime import date
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from wotd.ingest.retention import days_ago, prunable, prune
from wotd.management import base
from wotd.models import Document


class Command(base.Command):
    help = "Drop the text of old documents for good. Their titles, links and counts, and each day's results, stay."

    def add_arguments(self, parser: CommandParser) -> None:
        age = parser.add_mutually_exclusive_group()
        age.add_argument("--days", type=int, metavar="N", help="keep the last N days (default: WOTD_RETENTION_DAYS)")
        age.add_argument("--before", type=base.day, metavar="DAY", help="keep this day and later ones")
        parser.add_argument("--dry-run", action="store_true", help="count the documents, and drop nothing")

    def handle(self, *args: Any, days: int | None, before: date | None, dry_run: bool, **options: Any) -> None:
        if days is not None and days < 1:
            raise CommandError("--days must be 1 or more.")
        days = days or settings.WOTD_RETENTION_DAYS
        if not before and days < 1:
            self.say("Nothing was dropped. Give --days or --before, or set WOTD_RETENTION_DAYS.")
            return
        before = before or days_ago(days)
        held = Document.objects.filter(day__lt=before, pruned=False).count()
        count = prunable(before).count() if dry_run else prune(before)
        self.say(f"{'Would drop' if dry_run else 'Dropped'} the text of {count:,} documents from before {before}.")
        if held > count:
            self.say(f"{held - count:,} more keep theirs until `wotd run` has analysed them.")
