"""What the product's own commands share."""

import logging
from argparse import ArgumentParser, ArgumentTypeError
from datetime import date
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from wotd.management import changed_settings
from wotd.management.schema import OWN_APPS, prepare_database


class Command(BaseCommand):
    requires_system_checks = []  # they import every view, which would double the start-up time
    uses_database = True
    uses_accounts = False
    handles_news = False  # then the time zone and the language must be those of the stored news

    def execute(self, *args: Any, **options: Any) -> str | None:
        if self.uses_database:
            prepare_database(accounts=self.uses_accounts)
        if self.handles_news and not options.get("rebuild"):
            changed_settings.check_zone()
            changed_settings.check_language()
        return super().execute(*args, **options)

    def say(self, message: str) -> None:
        """Progress goes to standard error, without the colour of an error."""
        self.stderr.write(message, style_func=str)

    def adopt_language(self) -> int:
        if days := changed_settings.adopt_language():
            self.say(f"The language is now {settings.WOTD_LANGUAGE}. Days to read again: {days:,}.")
        return days

    def start_log(self) -> None:
        """A server or a worker tells what it does; other commands log only what goes wrong."""
        for name in OWN_APPS:
            logging.getLogger(name).setLevel(settings.WOTD_LOG_LEVEL)


def day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a date such as 2017-03-16") from None


def add_encoding(parser: ArgumentParser) -> None:
    from wotd.ingest.files import is_encoding

    def encoding(name: str) -> str:
        if name and not is_encoding(name):
            raise ArgumentTypeError(f"{name!r} is not an encoding such as windows-1251 or shift-jis")
        return name

    parser.add_argument("--encoding", default="", type=encoding, help="of text that is not UTF-8 or UTF-16")
