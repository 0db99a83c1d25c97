"""The files at a path, and their text."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePath

from wotd.ingest import decoding, limits
from wotd.ingest.records import Unusable

UTF_16 = (b"\xff\xfe", b"\xfe\xff")


@dataclass
class File:
    name: str  # as the user knows it: "news.zip/march.csv"
    path: Path
    encoding: str = ""
    named: bool = True  # by the user, rather than met in a folder or an archive
    done: int = 0  # bytes read, for a progress bar
    doubt: str = ""  # about its encoding, for the user to check

    @property
    def suffix(self) -> str:
        return PurePath(self.name.lower().removesuffix(".gz")).suffix

    def head(self) -> bytes:
        with self.path.open("rb") as stream:
            return stream.read(4096)

    def data(self) -> bytes:
        self._check_size()
        data = self.path.read_bytes()
        self.done = len(data)
        return data

    def text(self) -> str:
        self._check_size()
        return "".join(self.lines())

    def markup(self, decode: Callable[[bytes], decoding.Decoded]) -> str:
        """The text of a format that can declare its encoding."""
        return self.text() if self.encoding else self._noted("the file", decode(self.data()))

    def lines(self) -> Iterator[str]:
        """A line at a time, so that memory stays flat and a stray byte garbles no other line."""
        known = self.encoding or ("utf-16" if self.head().startswith(UTF_16) else "")
        self.done = number = 0
        with self.path.open(encoding=known or "latin-1") as stream:  # Latin-1 passes each byte on as it is
            while line := stream.readline(limits.WHOLE_FILE_BYTES + 1):
                if len(line) > limits.WHOLE_FILE_BYTES:
                    raise Unusable(f"a line is longer than the limit of {limits.WHOLE_FILE_BYTES // limits.MB} MB")
                self.done, number = self.done + len(line), number + 1
                if not (known or line.isascii()):
                    end = b"\r" if stream.newlines == "\r" else b"\n"  # by which ftfy knows a file from an old Mac
                    decoded = decoding.plain(line.removesuffix("\n").encode("latin-1") + end)
                    line = self._noted(f"line {number}", decoded)[:-1] + "\n"
                yield line.removeprefix("\ufeff")

    def _noted(self, place: str, decoded: decoding.Decoded) -> str:
        if decoded.guess and not self.doubt and (odd := re.search(r"[^\0-\x7f]", decoded.text)):
            sample = decoded.text[max(0, odd.start() - 20) : odd.end() + 20].strip()
            self.doubt = (
                f"{place} is not UTF-8, and was read as {decoded.guess}: {sample!r}; "
                "if that is wrong, name the encoding with --encoding"
            )
        return decoded.text

    def _check_size(self) -> None:
        if self.path.stat().st_size > limits.WHOLE_FILE_BYTES:
            size = limits.WHOLE_FILE_BYTES // limits.MB
            raise Unusable(f"larger than the limit of {size} MB for this format; split it, or use JSON Lines or CSV")


def is_encoding(name: str) -> bool:
    try:
        return bool("a".encode(name))
    except (LookupError, ValueError):
        return False


def find(path: Path, encoding: str = "") -> list[File]:
    """The file at a path, or those under it in order of name."""
    if not path.is_dir():
        return [File(str(path), path, encoding)]
    found = (p for p in sorted(path.rglob("*")) if p.is_file() and not is_hidden(p.relative_to(path)))
    return [File(str(p), p, encoding, named=False) for p in found]


def is_hidden(path: PurePath) -> bool:
    return any(part.startswith((".", "~$", "__MACOSX")) and part != ".." for part in path.parts)
