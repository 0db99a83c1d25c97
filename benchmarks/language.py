"""The language stage beside NLTK, spaCy and the 2007 report's taggers. docs/language.md gives the commands.

All but `filter` need NLTK's data; `names` also needs spaCy's small English model.
"""

import argparse
import re
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np

from wotd.core.arrays import number
from wotd.core.kinds import Kind
from wotd.core.language import analyse, describe
from wotd.core.language.tagger import tag_english
from wotd.core.language.tags import WordClass, styles
from wotd.core.language.tokens import BREAK, Tokens
from wotd.training.tagger_labels import read

CHUNK = 2000
COARSE = {WordClass.NOUN: "NOUN", WordClass.PROPER_NOUN: "NOUN", WordClass.ADJECTIVE: "ADJ"}
COARSE |= {WordClass.VERB: "VERB", WordClass.MODAL: "VERB"}
TYPES = {"PER": Kind.PERSON, "PERSON": Kind.PERSON, "ORG": Kind.ORGANISATION}
TYPES |= dict.fromkeys(["LOC", "GPE", "FAC"], Kind.PLACE)

Names = list[list[tuple[str, Kind]]]
Sentences = list[list[str]]


def speed(path: Path) -> None:
    """The last 10,000 documents, from cold: loading the weights counts, loading NLTK's does not."""
    import nltk

    texts = [(document["title"], document["text"]) for document in read(path)][-10_000:]
    nltk.pos_tag(nltk.word_tokenize("Warm up."))
    ours = theirs = tokens = 0.0
    for first in range(0, len(texts), CHUNK):
        start = time.process_time()
        analyse(texts[first : first + CHUNK], "en")
        middle = time.process_time()
        parts = [part for pair in texts[first : first + CHUNK] for text in pair for part in nltk.sent_tokenize(text)]
        tokens += sum(map(len, nltk.pos_tag_sents(map(nltk.word_tokenize, parts))))
        ours, theirs = ours + middle - start, theirs + time.process_time() - middle
    print(f"{len(texts)} documents, {tokens:.0f} tokens: {ours:.2f} s, NLTK {theirs:.1f} s, {theirs / ours:.1f} times")


def language_filter(path: Path) -> None:
    """A source whose name ends in .pl is taken to be Polish, and every other to be English."""
    documents = list(read(path))
    polish = np.array([document["source"].endswith(".pl") for document in documents])
    for name, whole in (("title and text", True), ("title alone", False)):
        found = analyse([(document["title"], document["text"] * whole) for document in documents], "en")
        kept = np.array([analysis.language == "en" for analysis in found])
        print(f"{name}: {kept[polish].mean():.2%} of {polish.sum()} Polish kept,", end=" ")
        print(f"{1 - kept[~polish].mean():.2%} of {(~polish).sum()} English dropped")


def names(path: Path) -> None:
    """Against the teacher's names, in passages from `tagger_labels names`."""
    import spacy

    passages = list(read(path))
    texts = [passage["text"] for passage in passages]
    gold = [[(p["text"][a:b], TYPES.get(kind, Kind.OTHER)) for a, b, kind in p["names"]] for p in passages]
    documents = spacy.load("en_core_web_sm", exclude=["parser"]).pipe(texts)
    capitals = re.compile(r"(?<=[\w,] )(?!I\b)[A-Z][\w-]*(?: [A-Z][\w-]*)*")
    found = {
        "wotd": [described.names for described in describe([("", text) for text in texts], "en")],
        "spaCy small": [[(e.text, TYPES.get(e.label_, Kind.OTHER)) for e in document.ents] for document in documents],
        "2007, capitals (no types)": [[(name, Kind.PERSON) for name in capitals.findall(text)] for text in texts],
    }
    for tagger, guess in found.items():
        print(f"{tagger:28} F1 {f1(gold, guess, typed=False):.3f}, typed {f1(gold, guess, typed=True):.3f}")


def f1(gold: Names, guess: Names, *, typed: bool) -> float:
    wanted, given = (
        Counter(
            (i, re.sub(r"^the |'s$", "", name.lower().replace("’", "'")), typed and kind)
            for i, found in enumerate(side)
            for name, kind in found
            if kind != Kind.OTHER
        )
        for side in (gold, guess)
    )
    return 2 * (wanted & given).total() / (wanted.total() + given.total())


def classes() -> None:
    """Noun, verb, adjective or none of them, against corpora that people tagged. Punctuation is not scored."""
    import nltk
    from nltk.corpus import brown, masc_tagged, treebank

    backoff = nltk.DefaultTagger("NOUN")
    training = list(brown.tagged_sents(tagset="universal"))
    for model in (nltk.AffixTagger, nltk.UnigramTagger, nltk.BigramTagger, nltk.TrigramTagger):
        backoff = model(training, backoff=backoff)
    taggers: dict[str, Callable[[Sentences], Iterable[str]]] = {
        "wotd": our_classes,
        "2007, trigram back-off": lambda texts: (tag for text in backoff.tag_sents(texts) for _, tag in text),
        "NLTK pos_tag": lambda texts: (tag for text in nltk.pos_tag_sents(texts, "universal") for _, tag in text),
    }
    corpora = {"Penn Treebank sample": treebank.tagged_sents()}
    corpora |= {f"MASC {kind}": masc_tagged.tagged_sents(categories=kind) for kind in ("newspaper", "blog", "twitter")}
    for corpus, tagged in corpora.items():
        kept = [[(word, tag) for word, tag in text if word and tag and tag != "-NONE-"] for text in tagged]
        gold = [(word, nltk.map_tag("en-ptb", "universal", tag)) for text in kept for word, tag in text]
        for name, tagger in taggers.items():
            guess = tagger([[word for word, _ in text] for text in kept])
            right = [coarse(a) == coarse(b) for (word, a), b in zip(gold, guess, strict=True) if word[0].isalpha()]
            print(f"{corpus:22} {name:24} {np.mean(right):.1%} of {len(right)}")


def coarse(tag: str) -> str:
    return tag if tag in COARSE.values() else ""


def our_classes(texts: Sequence[Sequence[str]]) -> list[str]:
    """Tags the corpus's own tokens, each sentence as a document."""
    quotes = {"``": '"', "''": '"'}
    words, ids = number([BREAK, *(quotes.get(word, word) for text in texts for word in (*text, BREAK))])
    tokens = Tokens.of(words, ids)
    tags = tag_english(tokens, styles(tokens), np.arange(len(texts)))
    return [COARSE.get(WordClass(found), "") for found in tags.classes[ids > 0].tolist()]


if __name__ == "__main__":
    jobs = {"speed": speed, "filter": language_filter, "names": names}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=[*jobs, "classes"])
    parser.add_argument("path", type=Path, nargs="?", help="JSON Lines; `classes` needs none")
    args = parser.parse_args()
    jobs[args.job](args.path) if args.job in jobs else classes()
