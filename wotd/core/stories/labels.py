"""What to call a story: the short stretch of one of its headlines that best says what they all say."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from wotd.core.corpus import Corpus
from wotd.core.kinds import Kind
from wotd.core.language.lexicon import lexicon_for
from wotd.core.stories.clauses import GRAMMARS, PUNCTUATION, UNKNOWN, WIDEST, clauses, read, spans, stem

CANDIDATES = 8  # the most central headlines, from which a label may be cut
VOTERS = 24
WORD_COST = 0.12


class Labeller:
    """Knows how the day's words are used and spelled."""

    def __init__(self, corpus: Corpus, language: str) -> None:
        self.corpus = corpus
        self.grammar = GRAMMARS.get(language, UNKNOWN)
        self.lexicon = lexicon_for(language)
        self.stop = self.lexicon.stop | self.grammar.loose | self.grammar.tight
        uses = corpus.terms.counts.sum(axis=0)
        leaning: Counter[str] = Counter()
        for term in np.flatnonzero((corpus.kinds <= Kind.ADJECTIVE) & (corpus.terms.titles.sum(axis=0) > 0)).tolist():
            for spelling in corpus.spellings[term].lower().split("\t"):
                leaning[spelling] += -uses[term] if corpus.kinds[term] == Kind.NOUN else uses[term]
        self.verbs = {word for word, lean in leaning.items() if lean > 0}

    def options(self, headlines: list[str], words: dict[str, float], terms: list[int]) -> Iterator[str]:
        """Labels, best first, from the headlines (most central first), the words' weights and the leading terms."""
        split = [[(tokens, list(map(read, tokens))) for tokens in clauses(text)] for text in headlines[:VOTERS]]
        votes = Counter(stem for parts in split for stem in {word.stem for _, part in parts for word in part})
        weights = {stem(key): weight for key, weight in reversed(words.items())}
        share = 0.6 / max(len(split) - 1, 1)
        people = [self.corpus.labels[term] for term in terms if self.corpus.kinds[term] == Kind.PERSON]
        names = {word for name in people for word in name.lower().split()}
        found = []
        for headline, parts in zip(headlines[:CANDIDATES], split, strict=False):
            titled = self._is_title_case(headline)
            for tokens, part in parts:
                seen = set()
                values = []
                for word in part:
                    counts = word.bare not in self.stop and word.stem not in seen
                    values.append(weights.get(word.stem, 0) + share * (votes[word.stem] - 1) if counts else 0)
                    seen.add(word.stem)
                totals = list(accumulate(values, initial=0.0))
                for start, end, cost in spans(tokens, part, self.grammar, self.stop, self.verbs, names):
                    value = totals[end] - totals[start]
                    score = value**0.7 - WORD_COST * (end - start) - cost - 0.15 * titled
                    if score > 0:
                        found.append((score, tokens[start:end], titled))
        for _, tokens, titled in sorted(found, key=lambda option: -option[0]):
            label = " ".join(self._sentence_case(tokens, terms) if titled else tokens).rstrip(",")
            if len(label) <= WIDEST:
                yield capitalised(label if label.count(".") > 1 else label.rstrip("."))

    def _is_title_case(self, headline: str) -> bool:
        long_words = [token for token in headline.split() if len(token) > 3]
        return len(long_words) > 2 and not any(
            token[0].islower() and token.islower() for token in long_words if token not in self.stop
        )

    def _sentence_case(self, tokens: list[str], terms: list[int]) -> list[str]:
        names = (self.corpus.spellings[term] for term in terms if self.corpus.kinds[term] >= Kind.PERSON)
        kept = {word for spellings in names for word in spellings.split()}
        recased = []
        for token in tokens:
            bare = token.strip(PUNCTUATION).removesuffix("'s").removesuffix("’s")
            if bare not in kept and (bare.istitle() or (bare.isupper() and len(bare) > 4)):
                lower = bare.lower()
                if lower in self.stop or self.lexicon.is_common(lower):
                    token = token.replace(bare, lower if lower in self.stop else self.lexicon.usual_spelling(lower))
            recased.append(token)
        return recased


def capitalised(label: str) -> str:
    """With a capital, unless its first word has one of its own, as "iPhone" has."""
    return label[:1].upper() + label[1:] if label.partition(" ")[0].islower() else label
