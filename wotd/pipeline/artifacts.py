"""Keeps what one stage makes for the next, and for the day's later runs."""

from collections.abc import Callable
from datetime import date
from hashlib import blake2b
from typing import Any, TypeVar
from uuid import uuid4

from django.db import transaction
from django.db.models import QuerySet

from wotd import __version__
from wotd.core.packing import pack, unpack
from wotd.models import Artifact
from wotd.models.bulk import insert
from wotd.pipeline.cores import aside

T = TypeVar("T")


class Artifacts:
    """A day's artifacts, one of each type. They are read from the database only when another process made them."""

    def __init__(self, day: date) -> None:
        self.day = day
        self.held: dict[type, Any] = {}
        self.begun: dict[tuple[type, str], Callable[[], Any]] = {}

    def stored(self, kind: type) -> QuerySet[Artifact]:
        return Artifact.objects.filter(day=self.day, name=kind.__name__)

    def load(self, kind: type[T]) -> T:
        if kind not in self.held:
            self.held[kind] = unpack(kind, self.stored(kind).values_list("data", flat=True).get())
        value: T = self.held[kind]
        return value

    def make(self, kind: type[T], maker: Callable[[], T], inputs: object = None) -> None:
        """Store what `maker` returns, unless an earlier run of this day made it from the same `inputs`."""
        if digest := self.missing(kind, inputs):
            self.held[kind] = self.begun.pop((kind, digest), maker)()
            data = pack(self.held[kind])
            with transaction.atomic():
                self.stored(kind).delete()
                insert(Artifact, day=self.day, name=kind.__name__, inputs=digest, data=[data])

    def begin(self, kind: type[T], prepare: Callable[[], Callable[[], T]], inputs: object) -> None:
        """Give a later `make` a head start on another core. `prepare` reads the database, and returns the maker."""
        if digest := self.missing(kind, inputs):
            self.begun[kind, digest] = aside(prepare())

    def missing(self, kind: type, inputs: object) -> str | None:
        """The digest to store it under, if it has to be made."""
        if inputs is None:
            return uuid4().hex
        digest = blake2b(repr((__version__, inputs)).encode(), digest_size=16).hexdigest()
        return None if self.stored(kind).filter(inputs=digest).exists() else digest

    def inputs_of(self, kind: type) -> str:
        return self.stored(kind).values_list("inputs", flat=True).get()
