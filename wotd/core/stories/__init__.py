"""Stories, the tree over them, and what to call its nodes."""

from wotd.core.stories.finding import find_stories

__all__ = ["find_stories"]
