"""Django admin: the screens of editors and staff. Importing a module registers its screens."""

from wotd.admin import categories, decisions, documents, feeds, rules, runs, sources, stories, uploads, users, words

__all__ = [
    "categories",
    "decisions",
    "documents",
    "feeds",
    "rules",
    "runs",
    "sources",
    "stories",
    "uploads",
    "users",
    "words",
]
