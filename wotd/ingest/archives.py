"""Unpacking zip, gzip and tar archives, within limits."""

import gzip
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import IO

from wotd.ingest import limits
from wotd.ingest.files import File, is_hidden
from wotd.ingest.records import Unusable

BLOCK = 1 << 18


def unpack(file: File) -> Iterator[File]:
    """The file itself, or what it holds. Each lasts until the next is asked for."""
    try:
        yield from _Unpacker(file).files(file, 0)
    except OSError as error:
        raise Unusable(error.strerror or str(error)) from error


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
                if not member.filename.endswith("/") and not is_hidden(PurePath(member.filename)):
                    with archive.open(member) as stream:  # which yields no more than the declared size
                        yield from self._member(file, f"{file.name}/{member.filename}", stream, depth, counted=False)

    def _tar(self, file: File, depth: int) -> Iterator[File]:
        import tarfile

        with tarfile.open(file.path, "r:") as archive:
            for member in archive:
                self._spend(0, 1)
                if member.isfile() and not is_hidden(PurePath(member.name)) and (stream := archive.extractfile(member)):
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
