"""The names of the methods and word types, for code that must not load them."""

METHODS = {
    "odds-ratio": "Odds ratio",
    "information-gain": "Information gain",
    "relief": "Relief",
    "svm-rfe": "SVM-RFE",
    "ripper": "RIPPER",
    "boostexter": "BoosTexter",
}
DEFAULT_METHOD = "information-gain"  # as high an F1 as any, and the most stable; see docs/profiles.md

WORD_TYPES = {
    "single": "Single words",
    "pairs": "Pairs",
    "composed": "Composed",
    "merged": "Plain merge",
    "classes": "Synonym classes",
}
DEFAULT_WORDS = "composed"
