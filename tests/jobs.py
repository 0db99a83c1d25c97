"""Stands in for a worker, which could not see into a test's transaction."""

from wotd.jobs import SCHEDULE, calls


def perform_due():
    """Makes the calls that were asked for, and none of the scheduled ones."""
    while jobs := [job for job in calls.due() if job.function not in SCHEDULE]:
        for job in jobs:
            calls.perform(job)
