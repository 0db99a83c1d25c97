import json
from datetime import date
from functools import partial
from statistics import fmean, stdev
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from tqdm import tqdm

from profiles import queries, tables
from profiles.core.choices import DEFAULT_WORDS, METHODS, WORD_TYPES
from profiles.models import Comparison, NoProfile, Subject
from wotd.management import base


class Command(base.Command):
    help = "Explain in ten words why a name is in the news."
    handles_news = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="+", help="any spelling or short form")
        parser.add_argument("--from", dest="first", type=base.day, help="default: 30 days before the last day")
        parser.add_argument("--to", dest="last", type=base.day, help="default: the newest published day")
        parser.add_argument("--method", choices=METHODS, help="default: the site's")
        parser.add_argument("--words", choices=WORD_TYPES, help=f"default: {DEFAULT_WORDS}; with --compare, all")
        parser.add_argument("--compare", action="store_true", help="measure all six methods, and keep the table")
        parser.add_argument("--format", choices=["text", "json"], default="text")

    def handle(self, *args: Any, name: list[str], first: date | None, last: date | None, **options: Any) -> None:
        try:
            subject = queries.find_subject(" ".join(name))
            first, last = queries.period_of(subject, first, last)
            if options["compare"]:
                result = self.compare(subject, first, last, options["words"])
            else:
                method = options["method"] or settings.WOTD_PROFILE_METHOD
                result = self.profile(subject, first, last, method, options["words"] or DEFAULT_WORDS)
        except NoProfile as reason:
            raise CommandError(str(reason)) from None
        result = {"entity": subject.name, "from": str(first), "to": str(last), **result}
        self.stdout.write(json.dumps(result) if options["format"] == "json" else as_text(result))

    def profile(self, subject: Subject, first: date, last: date, method: str, word_type: str) -> dict[str, Any]:
        from profiles.periods import Period

        case = Period(first, last).case(subject)
        words, scores = case.words(method, word_type), case.study.scores(method, word_type)
        return {
            "method": method,
            "word_type": word_type,
            "documents": case.documents,
            "words": [word.label for word in words],
            "f1": round(fmean(scores.f1), 3),
            "f1_spread": round(stdev(scores.f1), 3),
            "stability": round(scores.stability, 3),
            "note": case.note,
        }

    def compare(self, subject: Subject, first: date, last: date, word_type: str | None) -> dict[str, Any]:
        from profiles import comparing

        period = {"key": subject.key, "first": first, "last": last}
        comparison = Comparison.objects.filter(**period).first() or Comparison(**period, name=subject.name)
        if comparison.pk and comparison.judgements.exists():
            self.say("Judges have picked from this comparison's words, so it is shown as they saw it.")
        else:
            comparing.measure(comparison, partial(tqdm, unit="method", disable=None))
            comparison.save()
        comparing.assess(comparison)
        comparison.save()
        return {
            "documents": comparison.documents,
            "note": comparison.note,
            "methods": [row for row in comparison.results if word_type in (None, row["word_type"])],
            "anova": {kind: p for kind, p in comparison.anova.items() if word_type in (None, kind)},
            "agreement": comparison.agreement,
        }


def as_text(result: dict[str, Any]) -> str:
    lines = ["{entity}, {from} to {to}: {documents:,} articles.".format(**result), result["note"]]
    if "methods" in result:
        for table in tables.of_comparison(result["methods"], result["anova"]):
            widths = [max(map(len, column)) for column in zip(table.head, *table.rows, strict=True)]
            rows = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in (table.head, *table.rows))
            lines += ["", table.caption, *rows]
        return "\n".join([*lines, "", tables.of_agreement(result["agreement"])]).rstrip()
    lines += ["", *(f"{place:2}. {word}" for place, word in enumerate(result["words"], 1)), ""]
    measures = "F1 {f1:.2f} ± {f1_spread:.2f}, stability {stability:.2f}".format(**result)
    return "\n".join([*lines, f"{METHODS[result['method']]}: {measures}"])
