"""What counts: copies, boilerplate and items that are not news."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.news import DAYS, records
from wotd.core.not_news import why_not_news
from wotd.ingest import Record
from wotd.ingest.store import store
from wotd.models import Document
from wotd.queries import counts, exports

DAY = DAYS[2]
WIRE = (
    "A ferry carrying timber ran aground near Skarven Island in thick fog, the coastguard said. "
    "Tugboats pulled the vessel free at high tide, and divers inspected the hull for cracks. "
    "The owner blamed a faulty beacon and promised compensation to delayed customers."
)


@pytest.fixture
def add(run_stale):
    """Publishes an ordinary day with these (source, title, text) added, and returns their exported rows."""

    def add(*items):
        start = datetime(DAY.year, DAY.month, DAY.day, tzinfo=UTC)
        extra = [
            Record(title=title, text=text, source=source, id=f"extra-{n}", published=start + timedelta(minutes=n))
            for n, (source, title, text) in enumerate(items)
        ]
        store([*records([DAY]), *extra])
        run_stale()
        return list(exports.documents(Document.objects.filter(external_id__startswith="extra")))

    return add


def documents_with(key):
    return counts.history([key], DAY, DAY)[DAY][0]


def test_a_wire_story_counts_once(add):
    rows = add(
        ("a.example", "Ferry runs aground in fog", WIRE),
        ("b.example", "Ferry runs aground in fog", WIRE),
        ("c.example", "Timber ferry runs aground", WIRE.replace("thick", "heavy") + " Nobody was hurt."),
        ("d.example", "Ferry crew rescued", "Sailors were lifted from a ferry by helicopter during a storm."),
    )
    assert [row.duplicate_of for row in rows] == [None, "extra-0", "extra-0", None]
    assert documents_with("ferry") == 2
    assert len({(row.category, row.story) for row in rows[:3]}) == 1


@pytest.mark.parametrize("titled", [True, False])
def test_a_shared_footer_makes_no_copies_and_no_terms(add, titled):
    titles = ["Beekeepers fear a wet spring", "Library extends its lease", "Bakers protest against flour prices"]
    rows = add(*(("a.example", title, WIRE) if titled else ("a.example", "", f"{title}\n{WIRE}") for title in titles))
    assert [row.duplicate_of for row in rows] == [None] * 3
    assert (documents_with("ferry"), documents_with("library")) == (0, 1)


def test_a_publisher_is_news_only_elsewhere(add):
    add(
        ("www.zentara.com", "Orchards bloom early", "A farmer told Zentara that the frost had passed."),
        ("other.example", "Judge fines publisher", "The court fined Zentara for libel."),
    )
    assert documents_with("Zentara") == 1


def test_each_skipped_document_says_why(add):
    rows = add(
        ("a.example", "Today's Wordle hints and answer", "Stuck? Here is some help."),
        ("b.example", "Rząd przyjął nowy budżet na przyszły rok", "Ministrowie długo dyskutowali o wydatkach państwa."),
    )
    assert [row.skipped for row in rows] == ["a puzzle or its answers", "in another language (pl)"]


@pytest.mark.parametrize(
    ("title", "text", "reason"),
    [
        ("This kettle is 40% off", "", "shopping"),
        ("The 12 best tents of 2024", "", "shopping"),
        ("My favourite lamp", "It is only $20 for Black Friday.", "shopping"),
        ("Quick crossword No 1,204", "", "puzzle"),
        ("How to watch the cup final", "", "listing"),
        ("Silver price in Teral today – 4 March, 2024", "", "listing"),
        ("Current savings rates for Mar. 4, 2024: little change", "", "listing"),
        ("Harbour tides", "Mon 04:12 1.2 16:40 1.1 Tue 05:01 1.3 17:22 1.2 Wed 05:50 1.4 18:09 1.3", "table"),
        ("Ministers reach a fishing deal", "The deal will save $2 billion.", ""),
        ("Black Friday spending falls", "Shoppers ignored the discounts.", ""),
        ("Oil is 20% off its peak", "", ""),
        ("Newspaper buys Wordle", "", ""),
    ],
)
def test_what_is_not_news(title, text, reason):
    found = why_not_news(title, text)
    assert reason in found if reason else not found
