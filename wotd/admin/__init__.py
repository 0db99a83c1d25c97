"""Django admin: the screens of editors and staff. Importing a module registers its screens."""

from wotd.admin import categories, decisions, documents, rules, runs, sources, stories, users, words

__all__ = ["categories", "decisions", "documents", "rules", "runs", "sources", "stories", "users", "words"]
