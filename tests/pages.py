"""Helpers for the tests of the readers' pages."""

from lxml import html

from wotd.models import Cluster

DAY = "/day/2024-03-06/"


def read(client, address, status=200):
    response = client.get(address)
    assert response.status_code == status, address
    return html.fromstring(response.text)


def text(page, path="//main"):
    return " ".join(" ".join(part.text_content() for part in page.xpath(path)).split())


def story_about(word):
    stories = Cluster.objects.filter(run__published_day="2024-03-06", story__isnull=False)
    return stories.filter(headline__title__contains=word).latest("size")


def every_kind():
    """One address of each kind of page."""
    story = story_about("Lindqvist").slug
    return {
        "front": DAY,
        "category": f"{DAY}category/politics/",
        "word": f"{DAY}word/Lindqvist-Motors/",
        "entity": "/entity/Marta-Okonski/?day=2024-03-06",
        "entities": f"{DAY}entities/",
        "tree": f"{DAY}tree/",
        "node": f"{DAY}tree/{story}/",
        "story": f"{DAY}story/{story}/",
        "articles": f"{DAY}articles/?category=politics",
        "trends": "/trends/",
        "comparison": "/trends/?words=volcano,okonski&measure=share",
        "archive": "/archive/",
        "about": "/about/",
        "search": "/search/?q=lindqvist",
        "embed": "/embed/",
    }
