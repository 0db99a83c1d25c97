"""Whatever an address holds, the answer is a page or a refusal, and never a server error."""

from urllib.parse import quote

from django.db import connection
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.pages import DAY, every_kind

API = "/api/v1/days/2024-03-06"
ADDRESSES = [
    *("/", "/embed/", "/search/", "/search/suggest", "/trends/", "/feeds/search.atom", f"{DAY}articles/"),
    *(f"{DAY}{page}/{{}}/" for page in ("word", "category", "tree", "story")),
    *("/word/{}/", "/entity/{}/", "/day/{}/", "/archive/{}/1/", "/profile/{}/2024-03-06/1/tax/"),
    *(f"/feeds/{kind}/{{}}.atom" for kind in ("word", "story", "category")),
    *(f"{API}/{table}" for table in ("words", "stories", "articles", "coverage.csv", "companions")),
    *(f"/api/v1/{table}" for table in ("days", "words", "history", "search", "terms", "profiles/{}")),
    *(f"/api/v1/{table}" for table in ("words/{}/picked", "entities/{}/tone", "stories/{}/timeline")),
]
NAMES = ["q", "from", "to", "day", "page", "words", "word", "also", "node", "loose", "category", "source", "offset"]
TELLING = [
    *("", " ", "0", "1", "-1", "2" * 30, "1e9", "%", "%s", "\0", "a\nb", "'", "\\", "..", "a/b", ",", "-", "x" * 700),
    *("0001-01-01", "9999-12-31", "2024-03-06", "2024-02-30", "politics", "okonski", "Marta-Okonski", "<i>x</i>"),
]
values = st.sampled_from(TELLING) | st.text(max_size=8)


def test_any_address_is_answered(client, news):
    @settings(max_examples=400)
    @given(st.sampled_from(ADDRESSES), values, st.dictionaries(st.sampled_from(NAMES), values, max_size=3))
    def check(address, part, query):
        response = client.get(address.format(quote(part, safe="")), query)
        assert response.status_code in (200, 301, 302, 400, 404, 422)
        assert "html" not in response["Content-Type"] or "<i>x" not in response.text

    check()


def test_pages_need_no_variable_for_each_article(client, news):
    """SQLite allows 32,766 by default, and a common word of a large day is in more articles than that."""
    pages = [*every_kind().values(), f"{API}/coverage?word=Marta-Okonski", f"{API}/companions", f"{API}/stories"]
    most = []

    def count(execute, sql, parameters, many, context):
        most.append(len(parameters or ()))
        return execute(sql, parameters, many, context)

    with connection.execute_wrapper(count):
        assert {client.get(page).status_code for page in pages} == {200}
    assert max(most) <= 12 or connection.vendor != "sqlite"
