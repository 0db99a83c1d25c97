"""Getting documents in. What this module exports reads files and needs no database."""

from wotd.ingest.reading import read
from wotd.ingest.records import Options, Record, Skipped, Unusable

__all__ = ["Options", "Record", "Skipped", "Unusable", "read"]
