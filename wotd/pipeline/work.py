"""What the stages of a run hand to one another."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from django.db import models, transaction
from django.db.models import TextField, Value
from django.db.models.functions import Coalesce, Left, NullIf
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from wotd.core import tally
from wotd.core.arrays import Ints
from wotd.core.corpus import Corpus
from wotd.core.sparse import incidence, unit
from wotd.core.stories.weights import document_weights
from wotd.models import Category, Document, Rule, Run
from wotd.models.bulk import insert
from wotd.pipeline.artifacts import Artifacts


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


class Work(Artifacts):
    """A run, and what several of its stages read."""

    def __init__(self, run: Run) -> None:
        super().__init__(run.day_id)
        self.run = run

    def store(self, model: type[models.Model], **columns: Any) -> None:
        """Replace this run's rows, so that a stage can safely run twice."""
        with transaction.atomic():
            model._default_manager.filter(run=self.run).delete()
            insert(model, run=self.run.pk, **columns)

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
    def titles(self) -> list[str]:
        """Of the counted documents; the opening words of one that has none."""
        opening = Coalesce(NullIf("title", Value("")), Left("text", 200), output_field=TextField())
        titles = dict(Document.objects.filter(day=self.day).values_list("pk", opening))
        return [titles.get(pk, "") for pk in self.ids.tolist()]

    @cached_property
    def weights(self) -> csr_array:
        return document_weights(self.corpus)

    @cached_property
    def vectors(self) -> csr_array:
        return unit(self.weights)

    @cached_property
    def hidden(self) -> list[str]:
        return sorted(Rule.objects.on(self.day).filter(action=Rule.Action.HIDE).values_list("key", flat=True))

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
