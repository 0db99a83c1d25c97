"""Links: http and https only, without the parameters that track a reader."""

import re
from contextlib import suppress
from urllib.parse import quote, urljoin

from wotd.ingest import limits

LINK = re.compile(
    r"(https?://)(?:[^/?#@\\]*@)?([\w.-]+|\[[0-9a-f:.]+\])(:\d{1,5})?(/[^?#]*)?(?:\?([^#]*))?(?:#(.*))?", re.I
)
# Names that never pick an article, and names that do not when their value says "this came from a feed".
TRACKING = re.compile(
    r"(?:utm_\w+|at_(?:medium|campaign|custom\d|link_\w+|format|ptr_name|bbc_team)|ns_(?:m?channel|campaign|source|"
    r"linkname|fee)|mc_[ce]id|pk_(?:campaign|kwd|source|medium)|mtm_\w+|wt[._]mc(?:_id)?|_hs(?:enc|mi)|_ga|mkt_tok|"
    r"(?:fb|g|d|ms|y|tw|tt)cl[k]?id|igshid|ito|cmp|cmpid|ocid|ncid|smid|ftag|xtor|traffic_source|guccounter)(?:=|$)"
    r"|(?:source|src|ref|from|mod|partner|via|maca)=[\w.-]*?(?:rss|feed\b|atom\b)|rss(?:=1|=true)?$",
    re.I,
)


def clean_link(link: str, base: str = "") -> str:
    """The link made absolute and free of tracking and passwords, or "" if it is not a web address."""
    link = link.strip()
    if link[:4].lower() == "www.":
        link = f"https://{link}"
    elif base and link:
        with suppress(ValueError):
            link = urljoin(base, link)
    if not link.isprintable() or " " in link:
        link = "".join(c if c.isprintable() else quote(c, errors="ignore") for c in link.strip("\0")).replace(
            " ", "%20"
        )
    if len(link) > limits.LINK_CHARACTERS or not (parts := LINK.fullmatch(link)):
        return ""
    scheme, name, port, path, query, fragment = parts.groups("")
    return f"{scheme.lower()}{name.lower()}{port}{path}{_untracked('?', query)}{_untracked('#', fragment)}"


def host(link: str) -> str:
    """A link's host as readers know it: "bbc.co.uk"."""
    parts = LINK.match(link)
    return parts[2].lower().removeprefix("www.") if parts else ""


def _untracked(mark: str, parameters: str) -> str:
    kept = parameters and "&".join(p for p in parameters.replace("&amp;", "&").split("&") if not TRACKING.match(p))
    return kept and mark + kept
