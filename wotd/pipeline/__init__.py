"""The stages that turn a day's documents into its page, in order. Each loads, calls wotd.core and stores."""

from typing import NamedTuple

from django.dispatch import Signal


class Stage(NamedTuple):
    name: str
    title: str
    function: str  # imported when it runs, so that web processes stay light
    needs_earlier_days: bool = False


STAGES = (
    Stage("analyse", "Find words, phrases and names", "wotd.pipeline.analyse.analyse"),
    Stage("clean", "Fold copies and drop boilerplate", "wotd.pipeline.clean.clean"),
    Stage("categorise", "Choose categories", "wotd.pipeline.categorise.categorise"),
    Stage("count", "Count terms", "wotd.pipeline.count.count"),
    Stage("cluster", "Find and name stories", "wotd.pipeline.stories.cluster"),
    Stage("label", "Build and label the tree", "wotd.pipeline.keywords.label", needs_earlier_days=True),
    Stage("words", "Pick the words", "wotd.pipeline.words.words", needs_earlier_days=True),
    Stage("entities", "Rank the names", "wotd.pipeline.entities.entities", needs_earlier_days=True),
    Stage("publish", "Publish", "wotd.pipeline.publish.publish", needs_earlier_days=True),
)

# With a core to spare, a later stage's work begins beside these.
HEAD_STARTS = {"categorise": "wotd.pipeline.stories.begin", "label": "wotd.pipeline.entities.begin"}

published = Signal()  # sent with the Run as `run`, once readers can see it
