from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.utils import timezone

from wotd.ingest import Unusable, subscriptions
from wotd.ingest.files import File
from wotd.management import base
from wotd.models import Category, Feed


class Command(base.Command):
    help = "Manage the feeds that are polled."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        add = actions.add_parser("add", help="add feeds by their address, or by that of their site")
        add.add_argument("urls", nargs="*", metavar="URL")
        add.add_argument("--starter", action="store_true", help="add about 40 well-known English news feeds")
        add.add_argument("--category", metavar="SLUG", help="a trusted label for all items of these addresses")
        add.add_argument("--full-text", action="store_true", help="fetch the full article behind each of their items")
        add.add_argument("--no-check", action="store_true", help="add them without fetching them first")
        actions.add_parser("import", help="add the feeds of an OPML file").add_argument("path", type=Path)
        actions.add_parser("export", help="write the feeds as OPML")
        actions.add_parser("list", help="show each feed's health")
        remove = actions.add_parser("remove", help="stop polling feeds; their documents stay")
        remove.add_argument("urls", nargs="+", metavar="URL")

    def handle(self, *args: Any, action: str, **options: Any) -> None:
        getattr(self, f"do_{action}")(**options)

    def do_add(self, urls: list[str], starter: bool, category: str | None, **options: Any) -> None:
        if not urls and not starter:
            raise CommandError("Give the address of a feed or site, or --starter.")
        categories = {found.slug: found for found in Category.objects.active()}
        if category and category.lower() not in categories:
            raise CommandError(f"There is no category {category!r}. Choose from {', '.join(categories)}.")
        if starter:
            self.say(str(subscriptions.import_opml(subscriptions.starter_list())))
        failed = False
        for typed in urls:
            feed = Feed(category=categories.get((category or "").lower()), full_text=options["full_text"])
            try:
                added = subscriptions.subscribe(feed, typed, check=not options["no_check"])
                self.say(f"{'Added' if added else 'Known already:'} {feed.url}")
            except Unusable as error:
                failed = True
                self.say(f"{typed}: {error}")
        if failed:
            raise CommandError("Not every feed could be added.")
        self.say("`wotd serve` polls feeds by itself; `wotd fetch` polls them now.")

    def do_import(self, path: Path, **options: Any) -> None:
        try:
            result = subscriptions.import_opml(File(str(path), Path(path)).data())
        except (OSError, Unusable) as error:
            raise CommandError(f"{path}: {getattr(error, 'strerror', error)}") from error
        for refused in result.refused:
            self.say(f"Skipped {refused}")
        self.say(str(result))

    def do_export(self, **options: Any) -> None:
        self.stdout.write(subscriptions.export_opml(Feed.objects.select_related("category")))

    def do_list(self, **options: Any) -> None:
        feeds = Feed.objects.with_rate()
        self.say("health\titems a day\tlast success\taddress\ttitle\terror" if feeds else "There are no feeds yet.")
        for feed in feeds:
            success = f"{timezone.localtime(feed.last_success):%Y-%m-%d %H:%M}" if feed.last_success else "never"
            self.stdout.write(f"{feed.health}\t{feed.items_a_day}\t{success}\t{feed.url}\t{feed.title}\t{feed.problem}")

    def do_remove(self, urls: list[str], **options: Any) -> None:
        feeds = Feed.objects.filter(url__in=urls)
        if unknown := set(urls) - {feed.url for feed in feeds}:
            raise CommandError(f"There is no feed {min(unknown)}. `wotd feeds list` shows the addresses.")
        feeds.delete()
        self.say(f"Feeds: {len(set(urls)):,} removed.")
