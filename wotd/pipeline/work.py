"""What the stages of a run hand to one another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from typing import Any, TypeVar
from uuid import uuid4

import numpy as np
from django.db import models, transaction
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from wotd import __version__
from wotd.core import tally
from wotd.core.arrays import Ints, incidence
from wotd.core.corpus import Corpus
from wotd.core.packing import pack, unpack
from wotd.models import Artifact, Category, Run
from wotd.models.bulk import insert
from wotd.pipeline.cores import WORTH_IT, share_out

T = TypeVar("T")
FEW_ITEMS = 20  # as when a re-run reads the tone of a name or two


@dataclass(frozen=True)
class Selection:
    """Every document of the day, in order of time and key, as the clean stage leaves it."""

    ids: Ints
    sources: Ints  # numbered in order of name
    originals: Ints  # the row that it is a copy of, or its own
    skipped: list[str]  # why, or ""
    corpus: Corpus  # empty for a foreign or excluded document

    @cached_property
    def counted(self) -> Ints:
        """The rows that are neither copies nor skipped."""
        kept = np.array([not reason for reason in self.skipped], bool)
        return np.flatnonzero(kept & (self.originals == np.arange(len(self.ids))))


@dataclass(frozen=True)
class Filing:
    """The category of each row of the selection."""

    categories: Ints  # ids; 0 for a document with nothing to go by
    confidence: NDArray[np.float32]
    evidence: list[str]


@dataclass(frozen=True)
class Partition:
    stories: Ints  # a number for each counted document; -1 for none


class Work:
    """A run's artifacts. They are read from the database only when another process made them."""

    def __init__(self, run: Run, cores: int = 1) -> None:
        self.run, self.cores = run, cores
        self.held: dict[type, Any] = {}

    def artifact(self, kind: type) -> models.QuerySet[Artifact]:
        return Artifact.objects.filter(day=self.run.day_id, name=kind.__name__)

    def load(self, kind: type[T]) -> T:
        if kind not in self.held:
            self.held[kind] = unpack(kind, self.artifact(kind).values_list("data", flat=True).get())
        value: T = self.held[kind]
        return value

    def make(self, kind: type[T], maker: Callable[[], T], inputs: object = None) -> None:
        """Store what `maker` returns, unless an earlier run of this day made it from the same `inputs`."""
        digest = (
            uuid4().hex if inputs is None else blake2b(repr((__version__, inputs)).encode(), digest_size=16).hexdigest()
        )
        if not self.artifact(kind).filter(inputs=digest).exists():
            self.held[kind] = maker()
            data = pack(self.held[kind])
            with transaction.atomic():
                self.artifact(kind).delete()
                insert(Artifact, day=self.run.day_id, name=kind.__name__, inputs=digest, data=[data])

    def inputs_of(self, kind: type) -> str:
        return self.artifact(kind).values_list("inputs", flat=True).get()

    def store(self, model: type[models.Model], **columns: Any) -> None:
        """Replace this run's rows, so that a stage can safely run twice."""
        with transaction.atomic():
            model._default_manager.filter(run=self.run).delete()
            insert(model, run=self.run.pk, **columns)

    def map(self, function: Callable[[Any], T], items: Sequence[Any]) -> list[T]:
        worth_it = self.run.documents >= WORTH_IT and len(items) > FEW_ITEMS
        return share_out(function, items, self.cores if worth_it else 1)

    def note(self, **values: Any) -> None:
        vars(self.run).update(values)
        self.run.save(update_fields=values)

    @property
    def selection(self) -> Selection:
        return self.load(Selection)

    @cached_property
    def corpus(self) -> Corpus:
        """The counted documents alone."""
        return self.selection.corpus.rows(self.selection.counted)

    @cached_property
    def ids(self) -> Ints:
        """Of the counted documents."""
        return self.selection.ids[self.selection.counted]

    @cached_property
    def sources(self) -> Ints:
        """Of the counted documents."""
        return self.selection.sources[self.selection.counted]

    @cached_property
    def carriers(self) -> csr_array:
        """A row for each counted document, with a 1 for its source and for those of its copies."""
        selection = self.selection
        shape = len(selection.ids), int(selection.sources.max(initial=0)) + 1
        return incidence(selection.originals, selection.sources, shape)[selection.counted]

    @cached_property
    def categories(self) -> Ints:
        """The category id of each counted document."""
        return self.load(Filing).categories[self.selection.counted]

    @cached_property
    def category_ids(self) -> Ints:
        """Of all categories, in order of slug, so that no tie between two is broken by a database id."""
        return np.array([pk for _, pk in sorted(Category.objects.values_list("slug", "pk"))], np.int64)

    def places(self, categories: ArrayLike) -> Ints:
        """Where these ids stand in `category_ids`."""
        order = np.argsort(self.category_ids)
        return order[np.searchsorted(self.category_ids[order], np.asarray(categories, np.int64))]

    @cached_property
    def term_codes(self) -> NDArray[np.uint64]:
        return tally.codes(self.corpus.terms.keys)

    @cached_property
    def word_codes(self) -> NDArray[np.uint64]:
        return tally.codes(self.corpus.words.keys)
