"""Entity profiles: ten words that say why a name is in the news."""
