"""The categories' colours, read from the stylesheet that defines them."""

import re
from typing import NamedTuple

from django.conf import settings


class Colour(NamedTuple):
    light: str
    dark: str
    name: str


_STYLESHEET = (settings.ASSETS / "static/css/palette.css").read_text()
PALETTE = [Colour(*found) for found in re.findall(r"light-dark\((#\w+), (#\w+)\).*/\* (\w+)", _STYLESHEET)]
