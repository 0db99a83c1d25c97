from zoneinfo import ZoneInfo

import pytest

from wotd.ingest.dates import AmbiguousDate, parse_date, settle_order

HALF_PAST_TWO = [
    "2024-06-20T14:30:00Z",
    "2024-06-20 20:00:00+0530",
    "2024-06-20 14:30:00 UTC",
    "2024-06-20 10:30:00 -0400",
    "2024/6/20 14:30",
    "20.06.2024 14.30",
    "20/06/24 2:30 PM",
    "6/20/2024, 2:30:00 pm",
    "14:30 20-06-2024",
    "Thu, 20 Jun 2024 16:30:00 CEST",
    "Thu, 20 Jun 2024 15:30:00 BST",
    "Fri, 21 Jun 2024 00:30:00 AEST",
    "Thu, 20 Jun 24 16:30 GMT+2",
    "Thu Jun 20 2024 16:30:00 GMT+0200 (Central European Summer Time)",
    "Thu Jun 20 14:30:00 +0000 2024",
    "Thu Jun 20 16:30:00 CEST 2024",
    "Thursday, June 20th, 2024 at 10:30 a.m. ET",
    "Thu, 06/20/2024 - 14:30",
    "2024-06-20 16:30 Europe/Amsterdam",
    "do, 20 jun 2024 16:30:00 +0200",
    "Qui, 20 Jun 2024 11:30:00 -0300",
    "jeu., 20 juin 2024 16:30:00 +0200",
    "20. Juni 2024, 14:30 Uhr",
    "20 czerwca 2024 14:30",
    "2024年6月20日 14:30",
    "June 20, 2024 8pm GMT+5:30",
    "20240620143000",
    "45463.604166667",
    1718893800,
    1718893800000,
]


@pytest.mark.parametrize("written", HALF_PAST_TWO)
def test_one_moment_in_many_spellings(written):
    assert parse_date(written).isoformat() == "2024-06-20T14:30:00+00:00"


def test_a_weekday_that_looks_like_a_month():
    assert str(parse_date("mar, 12 nov 2024 10:00:00 +0000").date()) == "2024-11-12"


def test_a_time_without_a_zone_is_in_the_sites():
    assert parse_date("2024-06-20 00:30", ZoneInfo("Europe/Amsterdam")).isoformat() == "2024-06-19T22:30:00+00:00"


@pytest.mark.parametrize(
    "written",
    ["June 2024", "20 June", "2024", "14:30", "yesterday", "31/02/2024", "2024-13-01", "0001-01-01", "03 04 2024"],
)
def test_no_part_of_a_date_is_made_up(written):
    with pytest.raises(ValueError, match="cannot read the date"):
        parse_date(written)


def test_the_order_of_day_and_month_is_never_guessed():
    with pytest.raises(AmbiguousDate):
        parse_date("03/04/2024")
    assert parse_date("03/04/2024", day_first=True).month == 4
    assert parse_date("03/04/2024", day_first=False).month == 3
    with pytest.raises(ValueError, match="cannot read"):
        parse_date("25/04/2024", day_first=False)
    assert settle_order(["03/04/2024", "25/04/2024 10:00"]) is True
    assert settle_order(["03/04/2024", "4/25/24"]) is False
    assert settle_order(["03.04.2024", "05.06.2024"]) is True
    assert settle_order(["03/04/2024", "25/04/2024", "04/25/2024"]) is None


def test_a_range_is_no_date():
    with pytest.raises(ValueError, match="cannot read the date"):
        parse_date("2024-06-20 2024-06-21")
