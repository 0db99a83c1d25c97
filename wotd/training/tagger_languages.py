"""Makes the table of common words that tells languages apart: `python -m wotd.training.tagger_languages`."""

from collections import defaultdict

import numpy as np
import wordfreq

from wotd.core.language.lexicon import DATA, to_array

FLOOR = 4.1  # the Zipf frequency below which a word misses the list: about the commonest 7,000 of a language
UNLISTED = 3.0  # the frequency assumed for such a word
UNSPACED = {"ja", "zh"}  # their words cannot be found by spaces


def main() -> None:
    languages = sorted(wordfreq.available_languages("small").keys() - UNSPACED)
    rows = defaultdict(list)
    for column, language in enumerate(languages):
        for word, frequency in wordfreq.get_frequency_dict(language, "small").items():
            if (zipf := np.log10(frequency) + 9) >= FLOOR and word.isalpha():
                rows[word].append((column, round(10 * (zipf - UNLISTED))))
    words = sorted(rows)
    columns, evidence = np.array([cell for word in words for cell in rows[word]], np.uint8).T
    np.savez_compressed(
        DATA / "languages.npz",
        languages=to_array(languages),
        words=to_array(words),
        lengths=np.array([0, 0, *(len(rows[word]) for word in words)], np.uint8),
        columns=columns,
        evidence=evidence,
    )


if __name__ == "__main__":
    main()
