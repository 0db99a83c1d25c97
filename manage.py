#!/usr/bin/env python
"""The `wotd` command, for use from a checkout."""

from wotd.cli import main

if __name__ == "__main__":
    main()
