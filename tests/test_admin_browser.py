"""Editors and staff at work in a real browser."""

import pytest

from tests.editing import PASSWORD, about, account, queued
from wotd.pipeline.runner import drain

expect = pytest.importorskip("playwright.sync_api", reason="needs Playwright: pip install -e '.[dev]'").expect


@pytest.fixture
def sign_in(page, live_server):
    def sign_in(name, group):
        account(name, group)
        page.context.clear_cookies()
        page.goto(f"{live_server.url}/admin/")
        page.get_by_label("Username").fill(name)
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Log in").click()

    return sign_in


def open_screen(page, name):
    page.locator("#nav-sidebar").get_by_role("link", name=name, exact=True).click()


def act_on(page, row, action):
    page.get_by_role("row").filter(has_text=row).get_by_role("checkbox").check()
    page.get_by_label("Action:").select_option(label=action)
    page.locator(".actions").get_by_role("button", name="Go").click()


def test_an_editor_relabels_a_story_staff_rerun_and_a_reader_sees_it_moved(live_server, news, page, sign_in):
    def reader_finds_it_under(slug):
        page.context.clear_cookies()
        page.goto(f"{live_server.url}/day/{news[1]}/category/{slug}/")
        return page.locator("main a[href*='/story/']").filter(has_text="arathon").count() > 0

    assert reader_finds_it_under("sports")
    assert not reader_finds_it_under("health")

    sign_in("ann", "Editor")
    open_screen(page, "Stories")
    page.get_by_role("link", name="Tue 5 Mar 2024").click()
    act_on(page, "Barros", "Relabel as Health")
    expect(page.locator(".messagelist")).to_contain_text("(7 documents) as Health")
    open_screen(page, "Days")
    expect(page.get_by_role("row").filter(has_text="5 Mar 2024")).to_contain_text("stale")
    expect(page.get_by_text("Re-run")).to_have_count(0)
    assert reader_finds_it_under("sports")

    sign_in("sam", "Staff")
    open_screen(page, "Days")
    act_on(page, "5 Mar 2024", "Re-run")
    page.get_by_role("link", name="See progress").click()
    expect(page.locator("#progress")).to_contain_text("queued")
    assert [run.state for run in drain()] == ["published"]
    expect(page.locator("#progress")).to_contain_text("Words that came")  # with no reload

    assert reader_finds_it_under("health")
    assert not reader_finds_it_under("sports")


def test_a_label_chosen_in_a_row_is_saved_or_says_that_it_is_not(live_server, news, page, sign_in):
    document = about("Renn").earliest("published")
    sign_in("ann", "Editor")
    page.goto(f"{live_server.url}/admin/wotd/document/?q=Renn")
    row = page.get_by_role("row").filter(has_text=document.title)
    row.get_by_role("combobox").select_option(label="Legal")
    expect(row).to_contain_text("Saved as Legal")
    assert about("Renn").get(editor_label__slug="legal") == document
    assert queued() == [news[2]]

    row.get_by_role("button", name="Undo").click()
    expect(page.locator(".messagelist")).to_contain_text("Undone")
    expect(row.get_by_role("combobox")).to_have_value("politics")

    page.context.clear_cookies(name="sessionid")
    row.get_by_role("button", name="Confirm").click()
    expect(row).to_contain_text("Not saved")
    assert not about("Renn").exclude(editor_label=None).exists()
