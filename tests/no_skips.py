"""A pytest plug-in for CI, where a skipped test means that something was not installed."""

import pytest


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if reporter.stats.get("skipped") and session.exitstatus == pytest.ExitCode.OK:
        reporter.write_line("\nNo test may be skipped here.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
