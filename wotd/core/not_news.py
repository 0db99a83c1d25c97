"""Recognises items that feeds carry among the news: shopping, puzzles, listings and tables of figures."""

import re
from typing import NamedTuple

PRICE = r"[$£€] ?\d[\d,.]*(?![\d,.]*\s?(?:k|m|bn?|tn|mln|million|billion|trillion)\b)"
BIG_SALE = r"black friday|cyber (?:monday|week)|prime (?:big deal )?day"
SALE = rf"(?:{BIG_SALE}|(?:boxing|labor|memorial|presidents'?) day)"
MONTH = r"(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
FULL_DATE = rf"(?:\d\d?(?:st|nd|rd|th)? {MONTH}|{MONTH} \d\d?),? 20\d\d"
GAME = r"(?:wordle|quordle|octordle|nyt (?:connections|strands|mini)|connections.? hints?|crossword|sudoku)"


class Genre(NamedTuple):
    reason: str
    cues: set[str]  # the title has one of these words, which is far quicker to test than the pattern
    title: re.Pattern[str]


def genre(reason: str, cues: str, *patterns: str) -> Genre:
    return Genre(reason, set(cues.split()), re.compile("|".join(patterns)))


SHOPPING = genre(
    "a shopping deal or guide",
    "off save deal deals sale best coupon coupons promo discount price gift just only kortingscode aanbiedingen",
    rf"(?:\d\s?%|{PRICE}|half) off\b(?! (?:its|their|record|highs?|lows?|peak|(?:\w+ )?(?:bills?|tax)))",
    rf"\bsave (?:up to |over |nearly )?(?:{PRICE}|\d+\s?%|big\b) ?(?:on|off|with|at|$)",
    rf"{SALE} (?:\w+ )?(?:deals|sale)\b|\b(?:best|top|today.s|daily|early) (?:[\w.+-]+ ){{0,4}}deals\b",
    r"\b(?:promo|coupon|discount) codes?\b|\bcoupons\b.*\b20\d\d\b|\bgift (?:guide|ideas)\b",
    r"\b(?:lowest|best)[ -](?:ever )?price (?:ever|yet|we|of the year)|\b(?:record|all-time)[ -]low price",
    rf"\bon sale\b.*{PRICE}|\b(?:get|grab|snag|score|nab) .*\bfor (?:just|only) {PRICE}",
    r"^(?:the )?(?:\d+\+? )?best (?!picture|dressed|act|friend|man\b|of\b).*\b(?:20\d\d|gifts|to buy|providers)\b",
    r"\bkortingscode|\bbeste aanbiedingen",
)
GENRES = [
    SHOPPING,
    genre(
        "a puzzle or its answers",
        "wordle quordle octordle nyt connections crossword sudoku kruiswoord puzzel",
        rf"{GAME}.*(?:\b(?:hints?|answers?|clues?|today)\b|\bno\.? ?\d|#\d)|\btoday.s .?{GAME}",
        r"^(?:sudoku|kruiswoord|puzzel)\b",
    ),
    genre(
        "a listing",
        "horoscope horoscopes horoscoop daghoroscoop lottery lotto powerball watch stream tv rate rates price prices",
        r"horoscopes?\b.*(?:today|daily|weekly|\d)|\b(?:daily|weekly|your) horoscope|horoscoop\b",
        r"\b(?:lottery|lotto|powerball) (?:results?|winning numbers)",
        r"\b(?:how|where) to (?:watch|stream)\b|\btv (?:tonight|listings)\b",
        r"^(?:today.s )?(?:best )?(?:cd|mortgage|savings|refinance) rates(?: today| for\b|:)",
        rf"\b(?:rates?|prices?)(?: in(?: \w+){{1,3}})?(?: today\W+| for | on |, ){FULL_DATE}",
    ),
]
# Around a big sale, an offer can have any headline. A report on the sale speaks of shoppers and spending instead.
SEASON, SEASON_CUES = re.compile(BIG_SALE), ("black f", "cyber ", "prime ")
OFFER = re.compile(rf"{PRICE}|% off|\b(?:deals?|on sale|discount\w*|save|savings|bargains?|bundles?|price|buy)\b")
REPORT = re.compile(r"\b(?:shoppers|consumers|spending|billion|workers|strikes?|scam\w*|police|analysts)\b")

WORD = re.compile(r"[a-z]+")
FIGURE = re.compile(r"(?<!\S)[-+($£€]*\d[\d.,:/%)-]*(?!\S)")
OPENING = 300  # characters read of a title or text
TABLE_FIGURES, TABLE_SHARE = 12, 0.3


def why_not_news(title: str, text: str) -> str:
    """The reason to leave an item out, or ""."""
    title, text = title[:OPENING].lower(), text[:OPENING].lower()
    words = WORD.findall(title)
    for reason, cues, pattern in GENRES:
        if not cues.isdisjoint(words) and pattern.search(title):
            return reason
    both = f"{title} {text}"
    if (
        any(map(both.__contains__, SEASON_CUES))
        and SEASON.search(both)
        and OFFER.search(both)
        and not REPORT.search(both)
    ):
        return SHOPPING.reason
    might_be_figures = sum(map(text.count, "012")) >= TABLE_FIGURES / 2
    if might_be_figures and len(FIGURE.findall(text)) >= max(TABLE_FIGURES, TABLE_SHARE * len(text.split())):
        return "a table of figures"
    return ""
