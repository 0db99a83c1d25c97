"""Makes the English lexicon, and what the tagger is told of each word before it has seen any example."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import wordfreq
from numpy.typing import NDArray
from simplemma.strategies.dictionaries import DefaultDictionaryFactory
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from wotd.core.keys import word_key
from wotd.core.language.lexicon import to_array
from wotd.core.language.tags import Style, WordClass, styles
from wotd.core.language.tokens import cut, tokenise
from wotd.core.sentences import sentences
from wotd.training.tagger_answers import WORD_CLASS, peoples, tagged_words
from wotd.training.tagger_labels import TEACHER, Passage

GENERAL_WORDS = 45_000
LEAST_USES = 4
PLURALS = ("s", "men", "children", "feet", "teeth", "mice")  # "data" and "media" are best left alone
Spellings = defaultdict[str, Counter[str]]


@dataclass(frozen=True)
class Vocabulary:
    arrays: dict[str, NDArray[Any]]  # for EnglishLexicon
    hints: NDArray[np.float32]  # a row for each word


def make_vocabulary(texts: Sequence[str], passages: Sequence[Passage]) -> Vocabulary:
    """`texts` is all the news; `passages` is the part that has labels."""
    uses, spellings = _count_spellings(texts)
    general = [word for word in wordfreq.top_n_list("en", GENERAL_WORDS) if cut(word) == word]
    words = sorted({word for word, count in uses.items() if count >= LEAST_USES and word.isprintable()} | set(general))
    dictionary = DefaultDictionaryFactory().get_dictionary("en")
    small = np.array([spellings[word][word] for word in words])
    large = np.array([spellings[word].total() for word in words]) - small
    listed = np.array([dictionary.get(word, "A").islower() for word in words])
    proper = np.array([word.capitalize() in dictionary for word in words])
    lemmas, nouns = _lemmas(words, passages, dictionary, uses)
    usual = [
        word if 5 * a >= b else spellings[word].most_common(1)[0][0]
        for word, a, b in zip(words, small, large, strict=True)
    ]
    vectors, whole = _teacher_vectors(words)
    arrays = {
        "spellings": to_array(usual),
        "common": (listed & (whole | (20 * (small + 1) > large))) | (small > np.maximum(large, 5)),
        "lemma_offsets": lemmas - np.arange(len(words), dtype=np.int32),
        "stop": to_array(sorted(ENGLISH_STOP_WORDS - nouns)),
    }
    zipf = np.array([wordfreq.zipf_frequency(word, "en") for word in words])
    facts = [np.log1p(small) / 2, np.log1p(large) / 2, (large - small) / (large + small + 1), listed, proper, zipf - 3]
    facts += [np.array([word.isupper() for word in usual]), np.array([dictionary.get(w, w) != w for w in words])]
    return Vocabulary(arrays, np.column_stack([*facts, vectors]).astype(np.float32))


def _count_spellings(texts: Sequence[str]) -> tuple[Counter[str], Spellings]:
    """How often each word occurs, and how it is spelled where case is a free choice."""
    tokens = tokenise([sentence for text in texts for sentence in sentences(text)])
    free = np.bincount(tokens.ids[~tokens.first & (styles(tokens) <= Style.NONE)], minlength=len(tokens.words))
    uses: Counter[str] = Counter()
    spellings: Spellings = defaultdict(Counter)
    for word, count, freely in zip(tokens.words, np.bincount(tokens.ids).tolist(), free.tolist(), strict=True):
        uses[word.lower()] += count
        spellings[word.lower()][word] += freely
    return uses, spellings


def _lemmas(
    words: list[str], passages: Sequence[Passage], dictionary: Any, uses: Counter[str]
) -> tuple[NDArray[np.int32], set[str]]:
    """The row of each word's lemma as a noun, verb and adjective; and the words that are mostly nouns."""
    seen: defaultdict[tuple[str, int], Counter[str]] = defaultdict(Counter)
    for passage in passages:
        for (start, end, tag), (_, _, lemma) in zip(tagged_words(passage), passage["tags"], strict=True):
            word = passage["text"][start:end].lower()
            seen[word, WORD_CLASS[tag]][lemma.lower() or word] += 1
    rows = {word: row for row, word in enumerate(words)}

    nations = {word.lower() for word in peoples(passages)}

    def lemma_row(word: str, word_class: WordClass) -> int:
        plain = word_key(word).replace("-", "")
        if plain in rows and 2 * uses[plain] > uses[word] and ("-" in word or not word.isascii()):
            word = plain  # cease-fire, café
        votes = seen[word, word_class].copy()
        votes[dictionary.get(word, dictionary.get(word.title(), word)).lower()] += 2
        if word.endswith("s") and word not in dictionary and 4 * uses[word[:-1]] > uses[word]:
            votes[word[:-1]] += 3
        lemma = votes.most_common(1)[0][0]
        if word_class == WordClass.NOUN:
            if word.endswith("s") and word[:-1] in nations:
                lemma = word[:-1]
            elif not word.endswith(PLURALS) or seen[lemma, 2].total() > 3 * seen[lemma, 0].total() + 9:  # goods
                lemma = word
        inflects = word_class != WordClass.ADJECTIVE and 30 * (uses[lemma] + 1) > uses[word]  # politics
        return rows.get(lemma if inflects else word, rows[word])

    table = [[lemma_row(word, WordClass(c)) for word in words] for c in range(3)]
    nouns = {w for w in ENGLISH_STOP_WORDS if 2 * seen[w, 0].total() > sum(seen[w, c].total() for c in WordClass)}
    return np.array(table, np.int32), {w for w in nouns if not w.endswith(("one", "body", "thing")) and w != "others"}


def _teacher_vectors(words: list[str]) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
    """The teacher's own vectors for each word, with and without a capital. They cover words that the news lacks.

    Also, whether the teacher knows the word whole in lower case, as it does "apple" but not "london".
    """
    from transformers import AutoModelForTokenClassification, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(TEACHER)
    table = AutoModelForTokenClassification.from_pretrained(TEACHER).get_input_embeddings().weight.detach().numpy()
    table = PCA(96, whiten=True, random_state=0).fit_transform(table)
    columns = []
    for spelled in (words, [word.capitalize() for word in words]):
        pieces = tokenizer(spelled, add_special_tokens=False)["input_ids"]
        columns += [[table[ids or [0]].mean(0) / 2 for ids in pieces], [[len(ids) == 1] for ids in pieces]]
    return np.hstack(columns).astype(np.float32), np.array(columns[1], bool).ravel()
