"""Follows every link, with hostile text in the news and odd addresses."""

from dataclasses import replace
from urllib.parse import urldefrag, urljoin

import pytest
from lxml import etree, html

from tests.news import DAYS, records
from tests.pages import DAY, every_kind
from wotd.ingest.store import store
from wotd.models import Category, Cluster, Document, Entity, Keyword, Source, Story, Term, Word

MARKUP = "\"'><u onclick=x>&"


def crawl(client):
    """Every page of one day, and all that spans days. Of the endless lists and tables, a few of each form."""
    queue, seen, forms = ["/", DAY], {"/", DAY}, {}
    while queue:
        response = client.get(address := queue.pop(), follow=True)
        assert response.status_code == 200, address
        yield address, response
        if not response["Content-Type"].startswith("text/html"):
            continue
        page = html.fromstring(response.text)
        for link in page.xpath("//a/@href | //link/@href | //script/@src"):
            target, anchor = urldefrag(urljoin(address, link))
            assert not link.startswith("#") or page.get_element_by_id(anchor) is not None
            if target in seen or not target.startswith("/") or target.startswith("/admin/"):
                continue
            seen.add(target)
            path, _, query = target.partition("?")
            form = tuple(path.split("/")[:4]), tuple(part.partition("=")[0] for part in query.split("&"))
            forms[form] = forms.get(form, 0) + 1
            if forms[form] <= (40 if path.startswith(DAY) and not query else 3):
                queue.append(target)


def test_no_link_is_broken_and_markup_stays_text(client, news):
    Document.objects.update(url="javascript:alert(1)")
    Source.objects.filter(name__startswith="ledger").update(name=MARKUP)
    Category.objects.update(name=MARKUP)
    Story.objects.update(name=MARKUP)
    for model in (Word, Entity, Keyword, Cluster):
        model.objects.update(label=MARKUP)
    Term.objects.update(label=MARKUP, spellings=MARKUP)
    Document.objects.update(title=MARKUP, text=MARKUP)
    kinds = set()
    for address, response in crawl(client):
        kinds.add(kind := response["Content-Type"].partition(";")[0])
        if kind == "text/html":
            assert not html.fromstring(response.text).xpath("//u | //*[@onclick] | //*[@style]"), address
            assert "javascript:" not in response.text, address
        elif kind.endswith("+xml") and not response.streaming:
            document = etree.fromstring(response.content)
            assert not any("<u " in part for part in document.xpath("//*[@type='html']/text()")), address
            assert "javascript:" not in response.text, address
    assert kinds >= {"text/html", "text/csv", "text/css", "application/json", "application/atom+xml", "image/svg+xml"}


@pytest.mark.parametrize("name", ["AT&T", "C++", "9/11", "Łódź"])
def test_odd_terms_have_pages(client, run_stale, name):
    store(
        replace(
            each, title=each.title.replace("Lindqvist Motors", name), text=each.text.replace("Lindqvist Motors", name)
        )
        for each in records(DAYS[2:3])
    )
    run_stale()
    for start in ("/word/", f"{DAY}word/", "/entity/", "/search/?q="):
        address = start + name.replace("&", "%26").replace("+", "%2B") + "/" * start.endswith("/")
        assert name in html.fromstring(client.get(address, follow=True).text).xpath("//mark/text()"), address


ODD = ["", "'", '"', "%00", "%ff", "-1", "1000000000", "9" * 30, "2024-02-30", "0001-01-01", "9999-12-31", "x" * 3000]


def test_odd_addresses_give_a_page_or_a_clean_refusal(client, news):
    paths = [
        *("/day/{}/", f"{DAY}word/{{}}/", f"{DAY}tree/{{}}/", f"{DAY}story/{{}}/", f"{DAY}category/{{}}/"),
        *("/word/{}/", "/entity/{}/", "/archive/{}/1/", "/archive/2024/{}/", "/archive/9999/12/", "/archive/1/1/"),
        *("/feeds/word/{}.atom", "/feeds/story/{}.atom", "/feeds/category/{}.atom", "/sitemap.xml?p={}"),
        *(f"{DAY}articles/?{name}={{}}" for name in ("page", "word", "also", "node", "loose", "source", "category")),
        *(f"/trends/?{name}={{}}" for name in ("from", "to", "words", "measure", "words=tax&to")),
        *(f"/search/?q=tax&{name}={{}}" for name in ("q", "from", "to", "page", "category", "source")),
        *("/search/suggest?q={}", "/feeds/search.atom?q={}", "/entity/Marta-Okonski/?day={}", "/embed/?category={}"),
    ]
    for address in {path.format(value) for path in paths for value in ODD}:
        assert client.get(address, follow=True).status_code in (200, 400, 404), address


def test_every_kind_of_page_has_an_etag(client, news):
    for address in every_kind().values():
        assert client.get(address, headers={"If-None-Match": client.get(address)["ETag"]}).status_code == 304


def test_generated_requests_never_break_the_api(live_server, news):
    schemathesis = pytest.importorskip("schemathesis", reason="needs schemathesis: pip install -e '.[dev]'")
    from hypothesis import HealthCheck, given, settings
    from hypothesis import strategies as st
    from schemathesis.checks import not_a_server_error
    from schemathesis.specs.openapi.checks import response_schema_conformance

    for operation in schemathesis.openapi.from_url(f"{live_server.url}/api/v1/openapi.json").get_all_operations():

        @given(operation.ok().as_strategy(), st.booleans())
        @settings(max_examples=12, suppress_health_check=list(HealthCheck))
        def check(case, published):
            if published and "day" in (case.path_parameters or {}):
                case.path_parameters["day"] = str(news[2])
            case.call_and_validate(checks=[not_a_server_error, response_schema_conformance])

        check()
