"""What to call a story: the short stretch of one of its headlines that best says what they all say."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from wotd.core.corpus import Corpus
from wotd.core.kinds import Kind
from wotd.core.language.lexicon import lexicon_for
from wotd.core.stories.clauses import PUNCTUATION, WIDEST, Cutter, Word, clauses, grammar_for, stem

CANDIDATES = 20  # the most central headlines, from which a label may be cut
VOTERS = 30
AGREEMENT = 0.6  # the worth of a word that all other headlines have, beside 1 for the centroid's heaviest
WORD_COST = 0.09
ASIDE_COST = 0.07  # for a word that says nothing of the story
NO_VERB_COST = 0.2
TITLE_CASE_COST = 0.2
SHORT = 60  # characters; a longer label is a last resort
LONG_COST = 0.7
LEAST_SCORE = -0.9
DANGLING = re.compile(r"[,:;](?=['’\"”]?$)")


class Labeller:
    """Knows how the day's words are used and spelled."""

    def __init__(self, corpus: Corpus, language: str) -> None:
        self.corpus, self.lexicon, self.grammar = corpus, lexicon_for(language), grammar_for(language)
        self.stop = self.lexicon.stop | self.grammar.loose | self.grammar.tight
        self.kinds: list[int] = corpus.kinds.tolist()
        kinds = commonest_kinds(corpus)
        self.verbs = {word for word, kind in kinds.items() if kind == Kind.VERB}
        self.cutter = Cutter(self.grammar, self.stop, {word for word, kind in kinds.items() if kind != Kind.NOUN})

    def options(self, headlines: list[str], words: dict[str, float], terms: list[int]) -> Iterator[str]:
        """Labels, best first, from the headlines (most central first), the words' weights and the leading terms."""
        split = [clauses(headline) for headline in headlines[:VOTERS]]
        votes = Counter(key for parts in split for key in {word.stem for part in parts for word in part})
        weights = {stem(key): weight for key, weight in reversed(words.items())}
        vote = AGREEMENT / max(len(split) - 1, 1)
        values = {key: weights.get(key, 0) + vote * (count - 1) for key, count in votes.items()}
        aside_cost = ASIDE_COST * min(len(split), 12) ** 0.5  # the more headlines lack a word, the surer it is an aside
        people = [self.corpus.labels[term] for term in terms if self.kinds[term] == Kind.PERSON]
        names = set(" ".join(people).lower().split())
        titled = [self._is_title_case(parts) for parts in split[:CANDIDATES]]
        found = [
            (score - TITLE_CASE_COST * in_title_case, span, in_title_case)
            for parts, in_title_case in zip(split, titled, strict=False)
            for part in parts
            for score, span in self._scored(part, values, names, aside_cost)
        ]
        for score, span, in_title_case in sorted(found, key=lambda option: -option[0]):
            if score <= LEAST_SCORE:
                return
            label = DANGLING.sub("", " ".join(self._recased(span, in_title_case, terms)))
            if len(label) <= WIDEST and any(map(self._says_something, span)):
                yield capitalised(label if "." in span[-1].bare else label.rstrip("."))

    def _scored(
        self, part: list[Word], values: dict[str, float], names: set[str], aside_cost: float
    ) -> Iterator[tuple[float, list[Word]]]:
        spans = list(self.cutter.spans(part, names))
        if not spans:
            return
        left = {word.stem: values[word.stem] for word in part}  # a word counts once
        gains = [0 if word.bare in self.stop else left.pop(word.stem, 0) for word in part]
        is_verb = [word.bare in self.verbs for word in part]
        totals = list(accumulate(gains, initial=0.0))
        for start, end, cost in spans:
            span = part[start:end]
            asides = sum(values[word.stem] < 0.1 and word.bare not in self.stop for word in span)
            cost += WORD_COST * len(span) + aside_cost * asides
            cost += LONG_COST * (len(span) > 9 or sum(len(word.text) + 1 for word in span) > SHORT + 1)
            if not any(is_verb[start + 1 : end]):
                cost += NO_VERB_COST * (1 + any(is_verb[end:]))  # worse still if it is the subject of what was cut
            yield (totals[end] - totals[start]) ** 0.75 - cost, span

    def _says_something(self, word: Word) -> bool:
        """A date is all that the items of a daily series have in common."""
        return any(
            part[0].isalpha() and part.lower() not in self.stop and not self.lexicon.is_date(part)
            for part in re.findall(r"\w+", word.text)
        )

    def _is_title_case(self, parts: list[list[Word]]) -> bool:
        content = [word.text for part in parts for word in part if len(word.bare) > 3 and word.bare not in self.stop]
        return len(content) > 2 and not any(map(str.islower, content))

    def _recased(self, span: list[Word], in_title_case: bool, terms: list[int]) -> Iterator[str]:
        """Takes the capitals off common words in Title Case, and off shouted ones."""
        names = {word for term in terms if self.kinds[term] >= Kind.PERSON for word in self.corpus.labels[term].split()}
        for word in span:
            core = word.text.strip(PUNCTUATION).removesuffix("'s").removesuffix("’s")
            lower, shouted = core.lower(), core.isupper() and len(core) > 3
            if core in names or not (
                shouted or (in_title_case and core[:1].isupper() and core[1:] in (core.title()[1:], lower[1:]))
            ):
                yield word.text
            elif core.title() in names:
                yield word.text.replace(core, core.title())
            elif word.bare in self.stop:
                yield word.text.lower()
            else:
                yield word.text.replace(core, "-".join(map(self._usual, core.split("-"))))

    def _usual(self, word: str) -> str:
        return self.lexicon.usual_spelling(word.lower()) if self.lexicon.is_common(word.lower()) else word


def commonest_kinds(corpus: Corpus) -> dict[str, int]:
    """Whether each common word of the titles is mostly a noun, a verb or an adjective."""
    terms = np.flatnonzero((corpus.kinds <= Kind.ADJECTIVE) & (corpus.terms.titles.sum(axis=0) > 0))
    terms = terms[np.argsort(corpus.terms.counts.sum(axis=0)[terms], kind="stable")]
    pairs = zip(terms.tolist(), corpus.kinds[terms].tolist(), strict=True)
    return {word: kind for term, kind in pairs for word in corpus.spellings[term].lower().split("\t")}


def capitalised(label: str) -> str:
    """With a capital, unless its first word has one of its own, as "iPhone" has."""
    if not re.split("[ -]", label)[0].islower():
        return label
    start = len(label) - len(label.lstrip(PUNCTUATION))
    return label[:start] + label[start].upper() + label[start + 1 :]
