"""Recognises items that feeds carry among the news: shopping, puzzles, listings and tables of figures."""

import re

PRICE = r"[$£€] ?\d[\d,.]*(?![\d,.]*\s?(?:k|m|bn?|tn|mln|million|billion|trillion)\b)"
SALE = r"(?:black friday|cyber (?:monday|week)|prime (?:big deal )?days?|(?:boxing|labor|memorial|presidents'?) day)"
GAME = (
    r"(?:wordle|quordle|octordle|nyt (?:connections|strands|mini)|connections.? hints?|crossword|sudoku|spelling bee)"
)

# Each reason has a cheap test, for a word of the title, before its pattern.
GENRES = {
    "a shopping deal or guide": (
        "off save deal deals sale sales best coupon coupons promo discount discounts discounted price gift gifts "
        "just only friday monday kortingscode aanbieding aanbiedingen",
        rf"""(?:\d\s?%|{PRICE}|half)\ off\b(?!\ (?:its|their|record|highs?|lows?|peak|(?:\w+\ )?(?:bills?|tax)))
        | \bsave\ (?:up\ to\ |over\ |nearly\ )?(?:{PRICE}|\d+\s?%|big\b)\ ?(?:on|off|with|at|$)
        | {SALE}.*\b(?:deals?|sale|discount\w*|save|offers|price|bargains?)\b | \b(?:deals?|sale|discount\w*|save|price).*{SALE}
        | \b(?:best|top|today.s|daily|early)\ (?:[\w.+-]+\ ){{0,4}}deals\b | \b(?:promo|coupon|discount)\ codes?\b | \bcoupons\b.*\b20\d\d\b
        | \b(?:lowest|best)[\ -](?:ever\ )?price\ (?:ever|yet|we|of\ the\ year) | \b(?:record|all-time)[\ -]low\ price
        | \bon\ sale\b.*{PRICE} | \b(?:get|grab|snag|score|nab)\ .*\bfor\ (?:just|only)\ {PRICE} | \bgift\ (?:guide|ideas)\b
        | ^(?:the\ )?(?:\d+\+?\ )?best\ (?!picture|dressed|actor|actress|friend|man\b|of\b).*(?:\b20\d\d\b|\bgifts\b|\bto\ buy\b|\bproviders\b)
        | \bkortingscode | \bbeste\ aanbieding""",
    ),
    "a puzzle or its answers": (
        "wordle quordle octordle nyt connections crossword sudoku bee kruiswoord puzzel",
        rf"{GAME}.*(?:\bhints?\b|\banswers?\b|\bclues?\b|\btoday\b|\bno\.?\ ?\d|\#\d) | \btoday.s\ .?{GAME} | ^sudoku | ^(?:kruiswoord|puzzel)\b",
    ),
    "a listing": (
        "horoscope horoscopes horoscoop daghoroscoop lottery lotto powerball watch stream tv rates",
        r"""horoscopes?\b.*(?:today|daily|weekly|\d) | \b(?:daily|weekly|your)\ horoscope | horoscoop\b
        | \b(?:lottery|lotto|powerball)\ (?:results?|winning\ numbers) | \b(?:how|where)\ to\ (?:watch|stream)\b
        | \btv\ (?:tonight|listings)\b | ^(?:today.s\ )?(?:best\ )?(?:cd|mortgage|savings|refinance)\ rates(?:\ today|\ for\b|:)""",
    ),
}
TESTS = [(reason, set(cues.split()), re.compile(pattern, re.VERBOSE)) for reason, (cues, pattern) in GENRES.items()]
WORD = re.compile(r"[a-z]+")
FIGURE = re.compile(r"(?<!\S)[-+($£€]*\d[\d.,:/%)-]*(?!\S)")
SAMPLE = 600  # characters read of a title or text
TABLE_FIGURES, TABLE_SHARE = 12, 0.3


def why_not_news(title: str, text: str) -> str:
    """The reason to leave an item out, or ""."""
    title = title[:SAMPLE].lower()
    words = WORD.findall(title)
    for reason, cues, pattern in TESTS:
        if not cues.isdisjoint(words) and pattern.search(title):
            return reason
    sample = text[:SAMPLE]
    if sum(map(sample.count, "012")) >= TABLE_FIGURES / 2:
        figures = len(FIGURE.findall(sample))
        if figures >= max(TABLE_FIGURES, TABLE_SHARE * len(sample.split())):
            return "a table of figures"
    return ""
