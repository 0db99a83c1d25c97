"""Sentence splitting, light enough for the web process."""

import re

_SHORT_FORMS = """
    Mr Mrs Ms Mx Dr Prof Sr Jr St Mt Ft Gen Gov Sen Sens Rep Reps Rev Lt Col Sgt Capt Cpl Pvt Maj Adm Cmdr Det Supt Pres
    Hon Fr Inc Corp Co Ltd Bros Dept Univ Ave Blvd Rd Jan Feb Aug Sep Sept Oct Nov Dec Calif Fla vs v approx Vol
    dhr mevr mr dr drs prof ir bijv ca nr
"""
ABBREVIATIONS = frozenset(_SHORT_FORMS.split())
INITIALS = re.compile(r"(?:[^\W\d_]\.)+[^\W\d_]|[A-ZÀ-Þ]|Ph\.D")

_STOP = re.compile(r"""[.!?…。！？](?<![.!?…]{2})[.!?…]*+["'”’»)\]]*+(?:\s+|(?<=[a-z]{2}[.!?])(?=[A-Z][a-z]+ ))""")
# After "U.S." or "Inc." only a word such as these shows that a new sentence has begun.
_OPENER = re.compile(r"(?:The|This|That|These|It|He|She|They|We|But|In|If|There|However)\b")


def sentences(text: str) -> list[str]:
    """Splits at stops and at line ends, since informal writers often leave out the stop before a new line."""
    found = []
    for line in text.splitlines():
        start = 0
        for stop in _STOP.finditer(line):
            if _ends_sentence(line, *stop.span()):
                found.append(line[start : stop.end()].strip())
                start = stop.end()
        if rest := line[start:].strip():
            found.append(rest)
    return found


def _ends_sentence(line: str, start: int, end: int) -> bool:
    following = line[end : end + 1]
    if line[start] != "." or line[start + 1 : start + 2] != " ":
        return not following.islower() or line[start:end].strip() in ("!!", "!!!", "??", "?")
    word = line[max(0, start - 12) : start].rpartition(" ")[2].lstrip("\"'“‘([")
    if word in ABBREVIATIONS or INITIALS.fullmatch(word):
        return _OPENER.match(line, end) is not None
    return not (word == "No" and following.isdigit())
