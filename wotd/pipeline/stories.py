"""The HAC stage: finds the day's stories, whatever their documents' categories."""

from django.conf import settings

from wotd.core.arrays import row_sizes
from wotd.core.stories import find_stories
from wotd.pipeline.work import Partition, Selection, Work


def cluster(work: Work) -> None:
    measure = settings.WOTD_STORY_MEASURE

    def partition() -> Partition:
        carried = row_sizes(work.carriers) > 1
        return Partition(find_stories(work.corpus, measure=measure, sources=work.sources, carried=carried))

    work.make(Partition, partition, inputs=(work.inputs_of(Selection), measure))
