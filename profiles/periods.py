"""Loads a period's documents for an entity and its peers, and sets up the study of them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from hashlib import blake2b
from itertools import accumulate

import numpy as np
from django.conf import settings
from numpy.typing import NDArray

from profiles.core.study import Study, Word
from profiles.core.texts import LONGEST_TEXT, Text, Vocabulary
from profiles.models import NoProfile, Subject, SynonymClass
from wotd import __version__
from wotd.core import tally
from wotd.core.kinds import Kind
from wotd.core.language.lexicon import word_lists
from wotd.models import Assignment, Category, Day, Document, Rule, Tally, Term
from wotd.queries.counts import documents_with
from wotd.queries.hidden import hidden_on

MIN_DOCUMENTS = 5  # one for each fold
MAX_DOCUMENTS, MAX_CHARACTERS = 1200, 1_000_000  # a larger set is sampled, which bounds time and memory
MIN_PEERS = 10
MIN_WORDS = 3
KEPT_CHARACTERS = 10_000_000
COUNTED = np.dtype([("id", "i8"), ("category", "i8"), ("key", "S16")])


@dataclass(frozen=True)
class Case:
    study: Study
    documents: int  # all that name the entity
    ids: list[int]  # those that were studied
    note: str

    def words(self, method: str, word_type: str) -> list[Word]:
        words = self.study.words(method, word_type)
        if len(words) < MIN_WORDS:
            raise NoProfile(f"Its {self.documents} articles have too little in common to sum up in words.")
        return words


class Library:
    """What the periods of one job share, read once."""

    def __init__(self) -> None:
        hidden = hidden_on([date.min])[date.min]  # for good
        labels = Term.objects.filter(key__in=hidden.keys).values_list("label", flat=True)
        self.vocabulary = Vocabulary(
            settings.WOTD_LANGUAGE,
            stop=tuple(sorted({*labels, *(key.replace("-", " ") for key in hidden.keys | hidden.surnames)})),
            synonyms=tuple(sorted(synonyms.words for synonyms in SynonymClass.objects.all())),
        )
        self.texts: dict[int, Text] = {}
        self.days: dict[int, tuple[NDArray[np.void], NDArray[np.bool_]]] = {}

    def load(self, ids: list[int]) -> list[Text]:
        if sum(len(text.title) + len(text.body) for text in self.texts.values()) > KEPT_CHARACTERS:
            self.texts.clear()
        missing = Document.objects.filter(pk__in=[pk for pk in ids if pk not in self.texts])
        self.texts |= {pk: Text(*rest) for pk, *rest in missing.values_list("pk", "source__name", "title", "text")}
        return [self.texts.get(pk) or Text("", "", "") for pk in ids]

    def day(self, run: int) -> tuple[NDArray[np.void], NDArray[np.bool_]]:
        """A run's counted documents that still have their text, and which of them name an entity."""
        if run not in self.days:
            counted = Assignment.objects.filter(
                run=run, duplicate_of=None, skipped="", category__isnull=False, document__pruned=False
            )
            documents = np.fromiter(counted.values_list("document", "category", "document__key"), COUNTED)
            named = np.zeros(len(documents), bool)
            shards = Tally.objects.filter(run=run, shard__lt=tally.SHARDS)
            for counts, postings in shards.values_list("counts", "postings"):
                records = np.frombuffer(counts, tally.RECORD)
                of_names = np.repeat(_among(records["code"], self.name_codes), records["documents"])
                named |= np.isin(documents["id"], np.frombuffer(postings, tally.POSTING)[of_names])
            self.days[run] = documents, named
        return self.days[run]

    @cached_property
    def name_codes(self) -> NDArray[np.uint64]:
        return np.sort(tally.codes(Term.objects.filter(kind__gte=Kind.PERSON).values_list("key", flat=True)))


def _among(codes: NDArray[np.uint64], ordered: NDArray[np.uint64]) -> NDArray[np.bool_]:
    return np.searchsorted(ordered, codes, "right") > np.searchsorted(ordered, codes)


class Period:
    def __init__(self, first: date, last: date, library: Library | None = None) -> None:
        self.library = library or Library()
        days = Day.objects.published().filter(date__range=(first, last))
        self.runs = list(days.values_list("published_run", flat=True))

    def inputs(self, method: str) -> str:
        """Changes when a profile of this period might."""
        made_from = (__version__, method, self.library.vocabulary, self.runs)
        return blake2b(repr(made_from).encode(), digest_size=16).hexdigest()

    @cached_property
    def documents(self) -> tuple[NDArray[np.void], NDArray[np.bool_]]:
        """In the order of their keys, which are hashes: a shuffle that is the same on any site."""
        documents, named = map(np.concatenate, zip(*map(self.library.day, self.runs), strict=True))
        order = np.argsort(documents["key"], kind="stable")
        return documents[order], named[order]

    def case(self, subject: Subject) -> Case:
        if not self.runs:
            raise NoProfile("No day of this period is published.")
        documents, named = self.documents
        naming = [pk for ids in documents_with(subject.key, self.runs).values() for pk in ids]
        about = np.isin(documents["id"], naming)
        count = int(about.sum())
        if count < MIN_DOCUMENTS <= len(naming):
            raise NoProfile(f"The text of this period's articles about {subject.name} is no longer kept.")
        if count < MIN_DOCUMENTS:
            found = {0: "No article names", 1: "Only one article names"}.get(count, f"Only {count} articles name")
            raise NoProfile(f"{found} {subject.name} in this period; a profile needs {MIN_DOCUMENTS}.")
        ids = documents["id"][about][:MAX_DOCUMENTS].tolist()
        lengths = accumulate(min(len(text.body), LONGEST_TEXT) for text in self.library.load(ids))
        ids = ids[: sum(length <= MAX_CHARACTERS for length in lengths)]
        sizes = Counter(documents["category"][about].tolist())
        category = max(Category.objects.filter(pk__in=sizes), key=lambda category: sizes[category.pk])
        in_category = documents["category"] == category.pk
        choices = [
            (named & in_category & ~about, f"Compared with articles about other names in {category}."),
            (named & ~about, f"Compared with articles about other names in all categories, as {category} has too few."),
            (~about, "Compared with all other articles, as too few are about other names."),
        ]
        peers, note = next((choice for choice in choices if choice[0].sum() >= max(MIN_PEERS, len(ids))), choices[-1])
        others = documents["id"][peers]
        if len(others) < MIN_PEERS:
            raise NoProfile(
                f"Too few articles of this period leave {subject.name} out, so there is nothing to compare."
            )
        if len(ids) < count:
            note += f" The words come from a sample of {len(ids):,}."

        def load(numbers: Sequence[int]) -> list[Text]:
            return self.library.load(others[list(numbers)].tolist())

        study = Study(names_of(subject), self.library.load(ids), len(others), load, self.library.vocabulary)
        return Case(study, count, ids, note)


def names_of(subject: Subject) -> list[str]:
    """Every known form of the name: as printed, as merged by editors, and as the language always merges it."""
    merges = Rule.objects.filter(action=Rule.Action.MERGE, target=subject.key).values_list("key", flat=True)
    same = word_lists().get(settings.WOTD_LANGUAGE, {}).get("same", {})
    keys = [subject.key, *merges, *(key for key, full in same.items() if full == subject.key)]
    printed = Term.objects.filter(key__in=keys).values_list("spellings", flat=True)
    return [subject.name, *(key.replace("-", " ") for key in keys), *"\t".join(printed).split("\t")]
