"""Word of the Day: see what the news is about today."""

__version__ = "0.2.0"
