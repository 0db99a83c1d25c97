"""The HAC stage: finds and names the day's stories, whatever their documents' categories."""

from collections.abc import Callable
from functools import partial

from django.conf import settings

from wotd.core.sparse import row_sizes
from wotd.core.stories.finding import find_stories
from wotd.core.stories.naming import Stories, name_stories
from wotd.pipeline.work import Selection, Work


def cluster(work: Work) -> None:
    work.make(Stories, lambda: finder(work)(), inputs(work))


def begin(work: Work) -> None:
    work.begin(Stories, partial(finder, work), inputs(work))


def inputs(work: Work) -> object:
    return work.inputs_of(Selection), settings.WOTD_STORY_MEASURE, work.hidden


def finder(work: Work) -> Callable[[], Stories]:
    titles, hidden, weights = work.titles, work.hidden, work.weights

    def find() -> Stories:
        carried = row_sizes(work.carriers) > 1
        numbers = find_stories(weights, measure=settings.WOTD_STORY_MEASURE, sources=work.sources, carried=carried)
        return name_stories(work.corpus, work.vectors, numbers, titles, settings.WOTD_LANGUAGE, hidden)

    return find
