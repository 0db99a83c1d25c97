"""What programs read: the JSON API, its tables as CSV, Atom feeds and the sitemap."""
