"""What is stored: documents, the days they fall on, the results of each run, and editors' rules."""

from wotd.models.categories import Category
from wotd.models.days import Artifact, Day, Run
from wotd.models.decisions import Change, Decision, Review
from wotd.models.documents import Analysis, Document, Source
from wotd.models.feeds import Feed, Upload
from wotd.models.jobs import Job
from wotd.models.stories import Address, Assignment, Cluster, Keyword, Story
from wotd.models.terms import Ending, Entity, Rule, Tally, Term, Word
from wotd.models.version import Version

__all__ = [
    "Address",
    "Analysis",
    "Artifact",
    "Assignment",
    "Category",
    "Change",
    "Cluster",
    "Day",
    "Decision",
    "Document",
    "Ending",
    "Entity",
    "Feed",
    "Job",
    "Keyword",
    "Review",
    "Rule",
    "Run",
    "Source",
    "Story",
    "Tally",
    "Term",
    "Upload",
    "Version",
    "Word",
]
