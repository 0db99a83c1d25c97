"""The folder that holds an installation's data."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    return Path(os.environ.get("WOTD_HOME") or user_data_path("wotd")).expanduser().resolve()
