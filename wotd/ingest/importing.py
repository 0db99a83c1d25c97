"""An import and its report: the same for `wotd import` and for an upload."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from django.utils import timezone

from wotd.ingest.archives import unpack
from wotd.ingest.files import File
from wotd.ingest.reading import read_file
from wotd.ingest.records import Counts, Options, Record, Skipped, Unusable
from wotd.ingest.store import store

Watcher = Callable[[File, Iterator[Record | Skipped]], Iterator[Record | Skipped]]


@dataclass
class Import:
    options: Options
    say: Callable[[str], None]  # takes the report, line by line
    dry_run: bool = False
    watch: Watcher = lambda file, records: records  # sees the records go by, to show progress
    total: Counts = field(default_factory=Counts)
    failures: int = 0
    ignored: list[str] = field(default_factory=list)

    def run(self, files: list[File]) -> bool:
        """Returns whether every file could be used. One that cannot does not stop the others."""
        used = 0
        for found in files:
            try:
                used += sum(map(self._file, unpack(found)))
            except Unusable as error:
                self._fail(found, str(error))
        if self.ignored:
            self.say(f"Files passed over, since they hold no news: {len(self.ignored):,}, such as {self.ignored[0]}.")
        if not used and not self.failures:
            self.say("There is no file to import there.")
        self._sum_up()
        return bool(used) and not self.failures

    def _file(self, file: File) -> bool:
        counts = Counts()
        try:
            if (records := read_file(file, self.options)) is None:
                self.ignored.append(file.name)
                return False
            records = self._preview(file, records) if self.dry_run else records
            store(self.watch(file, records), counts, dry_run=self.dry_run)
            fault = "no record can be used" if counts.skipped and not counts.kept else ""
        except Unusable as error:
            fault = str(error)
        if file.doubt:
            self.say(f"{file.name}: {file.doubt}")
        for skip in counts.skips:
            self.say(f"{file.name}: skipped {skip}")
        if unnamed := counts.skipped - len(counts.skips):
            self.say(f"{file.name}: skipped {unnamed:,} more")
        if fault:
            self._fail(file, fault)
        self.total.include(counts)
        return True

    def _preview(self, file: File, records: Iterator[Record | Skipped]) -> Iterator[Record | Skipped]:
        """Show a file's first record, so that the user can check the columns and the order of the date."""
        for record in records:
            yield record
            if isinstance(record, Record):
                when = f"{timezone.localtime(record.published):%d %B %Y %H:%M}" if record.published else "no date"
                self.say(
                    f"{file.name}: starts with {record.title[:80]!r}, {record.text[:80]!r} ({record.source}, {when})"
                )
                break
        yield from records

    def _fail(self, file: File, cause: str) -> None:
        self.failures += 1
        self.say(f"{file.name}: {cause}")

    def _sum_up(self) -> None:
        if self.total.undated:
            self.say(f"{self.total.undated:,} had no usable date, or one in the future, and took the present time.")
        if self.total.new_categories:
            self.say(f"New categories: {', '.join(sorted(self.total.new_categories))}.")
        self.say(f"{self.total}{' (a dry run: nothing was stored)' if self.dry_run else ''}.")
