"""Every limit on input. docs/importing.md states them for users."""

MB = 1_000_000

RECORD_CHARACTERS = 2 * MB
LINK_CHARACTERS = 2000
NAME_CHARACTERS = 200  # of a source or a category
CATEGORIES = 100  # of a site, for an import that would add to them
ID_CHARACTERS = 2000
WHOLE_FILE_BYTES = 100 * MB  # of a line, and of a format that cannot be read piece by piece
JSON_DEPTH = 100
MARKUP_DEPTH = 2000
ATTRIBUTES = 200  # of an element in a feed

ARCHIVE_DEPTH = 3
ARCHIVE_MEMBERS = 100_000
ARCHIVE_RATIO = 100
ARCHIVE_FREE_BYTES = 100 * MB  # any archive may expand to this much, whatever its ratio
UPLOAD_BYTES = 100 * MB

CONNECT_SECONDS = 10
FETCH_SECONDS = 30
FETCH_BYTES = 15 * MB
REDIRECTS = 5
