from django.contrib import admin
from django.contrib.staticfiles.storage import staticfiles_storage
from django.urls import include, path, register_converter
from django.views.generic import RedirectView

from wotd.views import about, archive, articles, category, converters, front, names, search, stories, terms, trends

register_converter(converters.DayConverter, "day")
register_converter(converters.TextConverter, "text")
admin.autodiscover()

within_a_day = [
    path("", front.day, name="day"),
    path("category/<text:slug>/", category.category, name="category"),
    path("word/<text:key>/", terms.word, name="word"),
    path("tree/", stories.tree, name="tree"),
    path("tree/<text:slug>/", stories.tree, name="node"),
    path("story/<text:slug>/", stories.story, name="story"),
    path("entities/", names.names, name="entities"),
    path("articles/", articles.listing, name="articles"),
    path("embed/", front.embed, name="embed"),
    path("cloud.svg", front.cloud_svg, name="cloud-svg"),
]

urlpatterns = [
    path("", front.home, name="home"),
    # These come first, because a key below may hold a slash ("9/11") and would swallow their addresses.
    path("", include("wotd.web.urls")),
    path("", include("wotd.api.urls")),
    path("", include("profiles.urls")),
    path("day/<day:date>/", include(within_a_day)),
    path("word/<text:key>/", terms.lookup, name="lookup"),
    path("entity/<text:key>/", terms.entity, name="entity"),
    path("search/", search.search, name="search"),
    path("search/suggest", search.suggest, name="suggest"),
    path("trends/", trends.trends, name="trends"),
    path("archive/", archive.archive, name="archive"),
    path("archive/<int:year>/<int:month>/", archive.archive, name="month"),
    path("about/", about.about, name="about"),
    path("embed/", front.embed, name="embed"),
    path("favicon.ico", RedirectView.as_view(url=staticfiles_storage.url("img/icon.svg"))),
    path("admin/", admin.site.urls),
]
