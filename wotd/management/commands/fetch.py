from typing import Any

from django.core.management.base import CommandError, CommandParser

from wotd.ingest.records import Counts
from wotd.management import base
from wotd.models import Feed
from wotd.models.locks import lock


class Command(base.Command):
    help = "Poll the feeds now and store their new items. `wotd run` then analyses them."
    handles_news = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--due", action="store_true", help="only feeds whose turn it is, which suits cron")

    def handle(self, *args: Any, due: bool, **options: Any) -> None:
        from wotd.ingest.polling import poll

        if not Feed.objects.exists():
            self.say("There are no feeds yet. Add some with `wotd feeds add URL` or `wotd feeds add --starter`.")
            return
        total, polled, failed = Counts(), 0, 0
        with lock("polling"):
            if waiting := Feed.objects.filter(active=True).count() - Feed.objects.pollable().count():
                self.say(f"Feeds left alone, since their servers asked for a pause: {waiting:,}.")
            for done in poll(Feed.objects.due() if due else Feed.objects.pollable()):
                polled, failed = polled + 1, failed + bool(done.error)
                total.include(done.counts)
                for skip in done.counts.skips:
                    self.say(f"{done.feed.url}: skipped {skip}")
                if done.error:
                    self.say(f"{done.feed.url}: {done.error}")
        self.say(f"Feeds: {polled:,} polled, {failed:,} failed. Items: {total}.")
        if failed and failed == polled:
            raise CommandError("No feed could be read.")
