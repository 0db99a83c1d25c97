"""From text to terms, in two steps: `analyse` reads a document once, and `build_corpus` settles a whole day."""

from wotd.core.language.analysis import VERSION, Analysis, Description, analyse, describe
from wotd.core.language.mentions import Mentions, unpack
from wotd.core.language.terms import build_corpus

__all__ = ["VERSION", "Analysis", "Description", "Mentions", "analyse", "build_corpus", "describe", "unpack"]
