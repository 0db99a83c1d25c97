"""Files documents under categories, from a starter model, seed words, labels and the day's own text."""

from wotd.core.categories.classifier import METHODS, Agreement, Guesses, agreement, classify, shipped_logits

__all__ = ["METHODS", "Agreement", "Guesses", "agreement", "classify", "shipped_logits"]
