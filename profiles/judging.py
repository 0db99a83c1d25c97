"""Takes judges' picks, from the admin's form or from a CSV file."""

import csv
from collections import defaultdict
from collections.abc import Mapping

from django.db import transaction
from ftfy import guess_bytes

from profiles.core.judgements import Scores, score
from profiles.models import Comparison, Judgement
from wotd.jobs import enqueue

COLUMNS = ["judge", "word", "score"]
MAX_BYTES = 1_000_000
LONGEST_NAME = 150


def record(comparison: Comparison, judges: Mapping[str, Scores]) -> None:
    """A judge's new picks replace their earlier ones. The statistics follow in the background."""
    with transaction.atomic():
        for judge, scores in judges.items():
            Judgement.objects.update_or_create(comparison=comparison, judge=judge, defaults={"scores": scores})
        enqueue("profiles.jobs.compare", comparison.pk)


def read_csv(data: bytes, pool: list[str]) -> dict[str, Scores]:
    """Each judge's scores. Raises ValueError, saying what to mend, unless the whole file is right."""
    if len(data) > MAX_BYTES:
        raise ValueError("The file is larger than 1 MB.")
    lines = guess_bytes(data)[0].lstrip("\ufeff").splitlines() or [""]
    rows = csv.DictReader([lines[0].lower(), *lines[1:]], delimiter=max(",;\t", key=lines[0].count), restval="")
    known = {word.casefold(): word for word in pool} | {word: word for word in pool}
    given: defaultdict[str, dict[str, str]] = defaultdict(dict)
    try:
        if not set(COLUMNS) <= set(rows.fieldnames or ()):
            raise ValueError(f"The first line must name the columns {', '.join(COLUMNS)}.")
        for row in rows:
            judge, word, mark = (row[column].strip() for column in COLUMNS)
            if mark not in ("", "0", "1", "2"):
                raise ValueError(f"Line {rows.line_num}: a score is 0, 1 or 2, not “{mark[:20]}”.")
            if mark in ("1", "2"):
                if not 0 < len(judge) <= LONGEST_NAME or not judge.isprintable():
                    raise ValueError(f"Line {rows.line_num}: name the judge, in at most {LONGEST_NAME} characters.")
                given[judge][known.get(word) or known.get(word.casefold(), word[:100])] = mark
    except csv.Error as error:
        raise ValueError(f"Line {rows.line_num + 1}: {error}.") from None
    if not given:
        raise ValueError("No word has a score of 1 or 2.")
    return {judge: _scores(judge, marks, pool) for judge, marks in given.items()}


def _scores(judge: str, marks: dict[str, str], pool: list[str]) -> Scores:
    try:
        return score(pool, marks, [word for word, mark in marks.items() if mark == "2"])
    except ValueError as error:
        raise ValueError(f"{judge}: {error}") from None
