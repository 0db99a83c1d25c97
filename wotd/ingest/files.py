"""From paths to plain files: folders are walked, and archives unpacked within limits."""

import gzip
import io
import tempfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import IO

from wotd.ingest import limits
from wotd.ingest.records import Unusable

BLOCK = 1 << 18
UTF_16 = (b"\xff\xfe", b"\xfe\xff")


@dataclass
class File:
    name: str  # as the user knows it: "news.zip/march.csv"
    path: Path
    encoding: str = ""
    named: bool = True  # by the user, rather than met in a folder or an archive
    done: int = 0  # bytes read, for a progress bar

    @property
    def suffix(self) -> str:
        return PurePath(self.name.lower().removesuffix(".gz")).suffix

    def head(self) -> bytes:
        with self.path.open("rb") as stream:
            return stream.read(4096)

    def data(self) -> bytes:
        self.done = self.path.stat().st_size
        if self.done > limits.WHOLE_FILE_BYTES:
            size = limits.WHOLE_FILE_BYTES // limits.MB
            raise Unusable(f"larger than the limit of {size} MB for this format; split it, or use JSON Lines or CSV")
        return self.path.read_bytes()

    def text(self) -> str:
        return io.StringIO(self.decode(self.data()), newline=None).read()

    def lines(self) -> Iterator[str]:
        for block in self._blocks():
            yield from io.StringIO(self.decode(block), newline=None)

    def decode(self, data: bytes) -> str:
        if self.encoding or data.isascii():
            return data.decode(self.encoding or "ascii").removeprefix("\ufeff")
        import ftfy

        return ftfy.guess_bytes(data)[0].removeprefix("\ufeff")

    def _blocks(self) -> Iterator[bytes]:
        """Pieces that end where a line does, so that memory stays flat."""
        if self.head().startswith(UTF_16):  # its line ends are not single bytes
            yield self.data()
            return
        rest = bytearray()
        with self.path.open("rb") as stream:
            while block := stream.read(BLOCK):
                self.done = stream.tell()
                if end := block.rfind(b"\n") + 1 or block.rfind(b"\r", 0, -1) + 1:
                    yield bytes(rest) + block[:end]
                    rest.clear()
                rest += block[end:]
                if len(rest) > limits.WHOLE_FILE_BYTES:
                    raise Unusable(f"a line is longer than the limit of {limits.WHOLE_FILE_BYTES // limits.MB} MB")
        yield bytes(rest)


def is_encoding(name: str) -> bool:
    try:
        return bool("a".encode(name))
    except (LookupError, ValueError):
        return False


def find(path: Path, encoding: str = "") -> list[File]:
    """The file at a path, or those under it in order of name."""
    if not path.is_dir():
        return [File(str(path), path, encoding)]
    found = (p for p in sorted(path.rglob("*")) if p.is_file() and not _hidden(p.relative_to(path)))
    return [File(str(p), p, encoding, named=False) for p in found]


def unpack(file: File) -> Iterator[File]:
    """The file itself, or what it holds. Each lasts until the next is asked for."""
    try:
        yield from _Unpacker(file).files(file, 0)
    except OSError as error:
        raise Unusable(error.strerror or str(error)) from error


def _hidden(path: PurePath) -> bool:
    return any(part.startswith((".", "~$", "__MACOSX")) and part != ".." for part in path.parts)


class _Unpacker:
    """Unpacks into temporary files of its own naming, with one allowance for an archive and all archives in it."""

    def __init__(self, file: File) -> None:
        self.limit = max(limits.ARCHIVE_FREE_BYTES, limits.ARCHIVE_RATIO * file.path.stat().st_size)
        self.size = self.members = 0

    def files(self, file: File, depth: int) -> Iterator[File]:
        if not file.path.is_file():  # a pipe can be read only once
            with file.path.open("rb") as stream:
                yield from self._member(file, file.name, stream, depth, counted=False)
            return
        head = file.head()
        if head.startswith(b"\x1f\x8b"):
            kind = self._gzip
        elif head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            kind = self._zip
        elif head[257:262] == b"ustar" and b"\0" in head[:257]:
            kind = self._tar
        else:
            yield file
            return
        if depth >= limits.ARCHIVE_DEPTH:
            raise Unusable(f"archives are nested deeper than the limit of {limits.ARCHIVE_DEPTH}")
        import lzma
        import tarfile
        import zipfile

        try:
            yield from kind(file, depth + 1)
        except (EOFError, ValueError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError) as error:
            raise Unusable(f"the archive is damaged or cut short ({error})") from error
        except RuntimeError as error:
            raise Unusable("the archive has a password or an unknown compression; unpack it first") from error

    def _gzip(self, file: File, depth: int) -> Iterator[File]:
        with gzip.open(file.path) as stream:
            yield from self._member(file, file.name, stream, depth)  # type: ignore[arg-type]

    def _zip(self, file: File, depth: int) -> Iterator[File]:
        import zipfile

        with zipfile.ZipFile(file.path) as archive:
            members = sorted(archive.infolist(), key=lambda member: member.filename)
            self._spend(sum(member.file_size for member in members), len(members))
            if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):  # an office document
                yield file
                return
            for member in members:
                if not member.filename.endswith("/") and not _hidden(PurePath(member.filename)):
                    with archive.open(member) as stream:  # which yields no more than the declared size
                        yield from self._member(file, f"{file.name}/{member.filename}", stream, depth, counted=False)

    def _tar(self, file: File, depth: int) -> Iterator[File]:
        import tarfile

        with tarfile.open(file.path, "r:") as archive:
            for member in archive:
                self._spend(0, 1)
                if member.isfile() and not _hidden(PurePath(member.name)) and (stream := archive.extractfile(member)):
                    yield from self._member(file, f"{file.name}/{member.name}", stream, depth)

    def _member(self, outer: File, name: str, stream: IO[bytes], depth: int, counted: bool = True) -> Iterator[File]:
        with tempfile.TemporaryDirectory(prefix="wotd-") as folder:
            path = Path(folder, "member")
            with path.open("wb") as copy:
                while block := stream.read(BLOCK):
                    self._spend(len(block) * counted, 0)
                    copy.write(block)
            yield from self.files(File(name, path, outer.encoding, outer.named and name == outer.name), depth)

    def _spend(self, size: int, members: int) -> None:
        self.size += size
        self.members += members
        if self.size > self.limit:
            raise Unusable(f"the archive expands past its limit of {self.limit // limits.MB:,} MB; unpack it first")
        if self.members > limits.ARCHIVE_MEMBERS:
            raise Unusable(f"the archive holds more than the limit of {limits.ARCHIVE_MEMBERS:,} files")
