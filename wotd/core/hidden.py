"""Finds the terms that editors hid in a label."""

from collections.abc import Collection

from wotd.core.keys import folded_words


class Hidden:
    """Some hidden terms, each given as its key and whether it is a person."""

    def __init__(self, terms: Collection[tuple[str, bool]]) -> None:
        self.keys = {key for key, _ in terms}
        self.surnames = {key.rpartition("-")[2] for key, is_person in terms if is_person}
        self.phrases = {f"{key.lower()}{ending}" for key in self.keys | self.surnames for ending in ("", "s")}
        self.longest = max((phrase.count("-") + 1 for phrase in self.phrases), default=0)

    def occur_in(self, text: str | None) -> bool:
        """Also as a plural, or as a person's surname."""
        words = folded_words(text) if text and self.phrases else []
        spans = (words[start : start + n + 1] for start in range(len(words)) for n in range(self.longest))
        return not self.phrases.isdisjoint(map("-".join, spans))
