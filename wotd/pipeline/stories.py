"""The HAC stage: finds the day's stories, whatever their documents' categories."""

import numpy as np
from django.conf import settings

from wotd.core.stories import find_stories
from wotd.pipeline.work import Partition, Selection, Work


def cluster(work: Work) -> None:
    measure = settings.WOTD_STORY_MEASURE

    def partition() -> Partition:
        selection = work.selection
        elsewhere = selection.originals[selection.sources != selection.sources[selection.originals]]
        carried = np.isin(selection.counted, elsewhere)
        sources = selection.sources[selection.counted]
        return Partition(find_stories(work.corpus, measure=measure, sources=sources, carried=carried))

    work.make(Partition, partition, inputs=(work.inputs_of(Selection), measure))
