from django.contrib.sitemaps.views import sitemap
from django.urls import path

from wotd.api import atom, days, periods  # noqa: F401 (days and periods add their tables to the API)
from wotd.api.docs import docs
from wotd.api.sitemap import SITEMAPS, robots
from wotd.api.tables import api

api.add_router("/profiles", "profiles.api.router")

urlpatterns = [
    path("feed.atom", atom.words, name="feed"),
    path("feeds/category/<text:slug>.atom", atom.words, name="category-feed"),
    path("feeds/word/<text:key>.atom", atom.term, name="term-feed"),
    path("feeds/story/<text:slug>.atom", atom.story, name="story-feed"),
    path("feeds/search.atom", atom.search, name="search-feed"),
    path("sitemap.xml", sitemap, {"sitemaps": SITEMAPS}, name="sitemap"),
    path("robots.txt", robots),
    path("api/v1/", docs, name="api-docs"),
    path("api/v1/", api.urls),
]
