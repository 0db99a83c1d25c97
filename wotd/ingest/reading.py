"""From a file to clean records: the steps that every format shares."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path

from wotd.ingest import limits
from wotd.ingest.archives import unpack
from wotd.ingest.cleaning import clean_line, clean_text
from wotd.ingest.dates import AmbiguousDate, parse_date, settle_order
from wotd.ingest.files import File, find
from wotd.ingest.links import clean_link, host
from wotd.ingest.readers import reader_for
from wotd.ingest.records import Item, Options, Record, Skipped, Unusable

DEFAULT_SOURCE = "Imported"
MISSING = {"NULL", "null", "None", "NaN", "nan", "NA", "N/A", "n/a", "#N/A", "\\N"}  # as exports write an empty cell


def read(
    path: Path | str, options: Options | None = None, say: Callable[[str], None] | None = None
) -> Iterator[Record | Skipped]:
    """Every record of a file, archive or folder. `say` hears of a guessed encoding. Raises Unusable."""
    options = options or Options()
    for found in find(Path(path), options.encoding):
        for file in unpack(found):
            yield from read_file(file, options) or ()
            if file.doubt and say:
                say(f"{file.name}: {file.doubt}")


def read_file(file: File, options: Options) -> Iterator[Record | Skipped] | None:
    """None for a file in a folder or archive that holds no news, such as a picture."""
    reader = reader_for(file, options)
    if reader is None:
        return None

    def items() -> Iterator[Item | Skipped]:
        try:
            yield from reader(file, options)
        except UnicodeError as error:
            raise Unusable(f"the text cannot be decoded ({error}); name its encoding with --encoding") from error

    return records(items, options)


def records(items: Callable[[], Iterable[Item | Skipped]], options: Options) -> Iterator[Record | Skipped]:
    """Clean what a reader yields. `items` is called a second time if a date needs the others to settle it."""

    @cache
    def day_first() -> bool | None:
        return settle_order(item.published for item in items() if isinstance(item, Item))

    for item in items():
        try:
            yield item if isinstance(item, Skipped) else _record(item, options, day_first)
        except ValueError as error:
            yield Skipped(item.place, str(error))


def _record(item: Item, options: Options, day_first: Callable[[], bool | None]) -> Record:
    if len(item.title) + len(item.text) > limits.RECORD_CHARACTERS:
        raise ValueError(f"longer than the limit of {limits.RECORD_CHARACTERS:,} characters")
    if len(item.id) > limits.ID_CHARACTERS:
        raise ValueError(f"the id is longer than the limit of {limits.ID_CHARACTERS:,} characters")
    if max(len(item.source), len(item.category)) > limits.NAME_CHARACTERS:
        raise ValueError(f"the source or category is longer than the limit of {limits.NAME_CHARACTERS} characters")
    record = Record(clean_line(item.title), clean_text(item.text), options.date, _clean_id(item.id), feed=item.feed)
    if not record.title and not record.text and options.needs_date:
        raise ValueError("no title or text")
    record.url = clean_link(item.url, item.home)
    source = _clean_name(item.source) or options.source or host(record.url) or host(item.home) or DEFAULT_SOURCE
    record.source = source[: limits.NAME_CHARACTERS]
    record.category = _clean_name(item.category.partition("\n")[0])

    try:
        if item.published:
            try:
                record.published = parse_date(item.published, options.zone, options.day_first)
            except AmbiguousDate:
                record.published = parse_date(item.published, options.zone, day_first())
        elif not options.date:
            raise ValueError("no date")
    except ValueError as error:
        if options.needs_date and isinstance(error, AmbiguousDate):
            raise Unusable(
                f"{item.place}: the date {str(error)!r} can be read day first or month first, and the other dates do "
                "not settle it; choose with --day-first or --month-first"
            ) from error
        if options.needs_date and not item.may_lack_date:
            raise
    return record


@lru_cache(maxsize=1024)
def _clean_name(given: str) -> str:
    return "" if (name := clean_line(given)) in MISSING else name


def _clean_id(given: str) -> str:
    """A spreadsheet turns 12 into 12.0."""
    given = (given if given.isprintable() else "".join(filter(str.isprintable, given))).strip()
    if given in MISSING:
        return ""
    return given[:-2] if given.endswith(".0") and given[:-2].isdigit() else given
