"""The site in a real browser."""

import re

import pytest

from tests.pages import DAY, every_kind
from wotd.models import Story


def link(page, name):
    return page.get_by_role("link", name=name).first


def heading(page, name):
    page.get_by_role("heading", level=1, name=name).wait_for()


@pytest.mark.parametrize("scripts", [True, False])
def test_from_cloud_to_word_to_tree_to_article(browser, live_server, news, scripts):
    with browser.new_context(java_script_enabled=scripts) as context:
        # The publishers are invented, so the test answers for them.
        context.route(re.compile(r"https://\w+\.example/"), lambda route: route.fulfill(body="The whole article"))
        page = context.new_page()
        page.goto(live_server.url + DAY)
        page.locator(".cloud").get_by_role("link", name="Marta Okonski").click()
        heading(page, "Marta Okonski")
        link(page, "See it in the tree").click()
        page.locator(".tree.wide [aria-current]").wait_for()
        page.get_by_role("complementary").get_by_role("link", name="harbour tax").first.click()
        assert page.inner_text("body") == "The whole article"


def test_the_tree_works_by_keyboard_and_back(page, live_server, news):
    page.goto(f"{live_server.url}{DAY}tree/")
    page.evaluate("window.stayed = true")
    page.locator(".tree.wide").get_by_role("link", name="Politics").first.press("Enter")
    heading(page, "Politics")
    page.locator("h1:focus").wait_for()
    assert page.evaluate("window.stayed")
    assert (page.url, page.title()[:8]) == (f"{live_server.url}{DAY}tree/politics/", "Politics")
    page.go_back()
    heading(page, "Story tree")


def test_long_labels_stay_on_a_phones_screen(page, live_server, news):
    Story.objects.update(name="Autumn Statement, Mount Teral and the Warm Words of Marta Okonski")
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(f"{live_server.url}{DAY}tree/politics/")
    page.locator(".dateline time").evaluate("time => time.textContent = 'Wednesday 27 September 2023'")
    boxes = [label.bounding_box() for label in page.locator(".tree.narrow .title, .dateline a").all()]
    assert 250 < max(box["x"] + box["width"] for box in boxes) <= 360


def test_the_legend_and_the_suggestions(page, live_server, news):
    page.goto(live_server.url + DAY)
    page.locator(".legend").get_by_role("link", name="Economy").click()
    page.locator(".legend [aria-current]:focus", has_text="Economy").wait_for()
    assert "Okonski" not in page.inner_text(".cloud")
    page.get_by_role("combobox", name="Search").press_sequentially("oko")
    page.locator("option[value='Marta Okonski']").wait_for(state="attached")


def test_a_new_readers_walk(page, live_server, news):
    """No step takes more than three clicks."""
    page.context.route(re.compile(r"https://\w+\.example/"), lambda route: route.fulfill(body="The whole article"))
    page.goto(live_server.url)

    # What happened on 6 March?
    link(page, "Archive").click()
    page.locator(".calendar a:has([datetime='2024-03-06'])").click()
    # Why is this name there?
    page.locator(".cloud").get_by_role("link", name="Marta Okonski").click()
    page.get_by_role("heading", name="Why it was picked").wait_for()
    # How did its story grow?
    page.locator("#stories h3 a").first.click()
    page.locator(".timeline").wait_for()
    assert page.locator(".timeline .note").all_inner_texts() == ["12 articles", "6 articles"]
    # Who else was in it?
    page.locator("#names").get_by_role("link", name="Port Selwyn", exact=True).click()
    heading(page, "Port Selwyn")
    page.go_back()
    # Read a source.
    page.locator(".articles h3 a").first.click()
    assert page.inner_text("body") == "The whole article"
    page.go_back()
    # Follow it, and download the numbers.
    feed = page.request.get(live_server.url + link(page, "Follow by feed").get_attribute("href"))
    assert feed.text().count("<entry>") == 2
    with page.expect_download() as download:
        link(page, "Download as CSV").click()
    assert download.value.path().read_text("utf-8-sig").splitlines()[1].startswith("2024-03-06,12,")


STICKING_OUT = """() => [...document.querySelectorAll("body *")]
    .filter((each) => each.getClientRects().length && each.getBoundingClientRect().right > innerWidth + 1)
    .map((each) => each.outerHTML.slice(0, 80))"""


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (360, "dark")])
def test_every_page_fits_and_is_accessible(page, live_server, news, width, scheme):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright", reason="needs axe: pip install -e '.[dev]'")
    errors = []
    page.on("console", lambda message: message.type == "error" and "404" not in message.text and errors.append(message))
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    for address in [*every_kind().values(), "/api/v1/", "/nowhere/"]:
        page.goto(live_server.url + address)
        assert page.evaluate(STICKING_OUT) == [], address
        found = axe.Axe().run(page).response["violations"]
        errors += [(address, each["id"], each["nodes"][0]["html"]) for each in found]
    assert errors == []
