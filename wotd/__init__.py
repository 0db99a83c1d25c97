"""Word of the Day: see what the news is about today."""
