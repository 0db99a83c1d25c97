"""Seed words: a few typical words for each category. The built-in ones are a file for each language in seeds/."""

import tomllib
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from wotd.core.categories.problem import Problem
from wotd.core.kinds import Kind
from wotd.core.language.lexicon import lexicon_for
from wotd.core.vectors import Floats

PART_LETTERS, COMPOUND = 5, 0.7


def as_keys(words: Iterable[str], language: str) -> list[str]:
    """The keys under which these words, in any inflection, are counted."""
    parts = {part for word in words for part in word.lower().split()}
    if not parts:
        return []
    lexicon = lexicon_for(language)
    return sorted(
        {lexicon.lemma(part, kind) for part in parts - lexicon.stop for kind in (Kind.NOUN, Kind.VERB)} - {""}
    )


@cache
def built_in(language: str) -> dict[str, list[str]]:
    path = Path(__file__).with_name("seeds") / f"{language}.toml"
    lists = tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    return {category: as_keys(words.split(), language) for category, words in lists.items()}


def all_seeds(problem: Problem) -> list[list[str]]:
    """The site's seeds with the built-in ones. A retired category's built-in seeds pass to where its documents go."""
    seeds = [list(own) for own in problem.seeds]
    taken = {word for own in seeds for word in own}
    for category, words in built_in(problem.language).items():
        if category in problem.homes:
            seeds[problem.categories.index(problem.homes[category])] += [word for word in words if word not in taken]
    return seeds


def matches(keys: Sequence[str], seeds: Sequence[Sequence[str]]) -> Floats:
    """1 where a key (row) is a seed of a category (column)."""
    rows = {key: row for row, key in enumerate(keys)}
    found = np.zeros((len(keys), len(seeds)), np.float32)
    for column, words in enumerate(seeds):
        found[[rows[word] for word in words if word in rows], column] = 1
    return found


def compounds(keys: Sequence[str], seeds: Sequence[Sequence[str]]) -> Floats:
    """Like `matches`, with a fraction for a compound that starts or ends with a seed, as "voetbalclub" does."""
    found = matches(keys, seeds)
    columns = {word: column for column, words in enumerate(seeds) for word in words if len(word) >= PART_LETTERS}
    for row, key in enumerate(keys):
        for part in columns.keys() & [part for cut in range(3, len(key) - 2) for part in (key[:cut], key[cut:])]:
            found[row, columns[part]] = max(found[row, columns[part]], COMPOUND)
    return found
