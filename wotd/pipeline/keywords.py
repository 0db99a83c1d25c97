"""The keyword stage: builds and labels each category's tree, and stores it with the place of every document."""

from typing import Any

import numpy as np
from django.conf import settings
from django.db import transaction

from wotd.core.arrays import Ints
from wotd.core.sparse import row_sizes
from wotd.core.stories.continuity import signatures
from wotd.core.stories.naming import Stories
from wotd.core.stories.outline import Outline, outline
from wotd.models import Assignment, Category, Cluster, Keyword, Word
from wotd.models.bulk import chunks, insert
from wotd.pipeline.identity import Identities, identify
from wotd.pipeline.work import Filing, Work


def label(work: Work) -> None:
    corpus, stories = work.corpus, work.load(Stories)
    categories = list(Category.objects.all())
    places = {category.pk: place for place, category in enumerate(categories)}
    found = outline(
        corpus,
        work.vectors,
        stories,
        categories=np.array([places[pk] for pk in work.categories.tolist()], np.intp),
        names=[category.name for category in categories],
        titles=work.titles,
        language=settings.WOTD_LANGUAGE,
        hidden=work.hidden,
    )
    filed = [categories[place] for place in found.tree.categories.tolist()]
    marks = signatures(work.vectors, corpus.words.keys + corpus.terms.keys, stories.numbers)
    with transaction.atomic():
        identities = identify(work, found, filed, marks)
        clusters = store_clusters(work, found, filed, identities)
        store_assignments(work, clusters[found.tree.homes])


def store_clusters(work: Work, found: Outline, filed: list[Category], identities: Identities) -> Ints:
    """Returns the id of each node."""
    tree, corpus = found.tree, work.corpus
    columns = {
        "category": [category.pk for category in filed],
        "label": found.labels,
        "headline": work.ids[found.headlines].tolist(),
        "size": tree.sizes.tolist(),
        "sources": row_sizes(tree.members @ work.carriers).tolist(),
        "position": list(range(len(tree))),
        "last": tree.lasts.tolist(),
        **vars(identities),
    }
    # Only a stage that runs twice finds any. PostgreSQL can misplan a join here, so the ids are read first.
    if stale := list(work.run.clusters.values_list("pk", flat=True)):
        for chunk in chunks(Keyword.objects.all(), stale, "cluster"):
            chunk.delete()
        for model in (Word, Assignment):
            model._default_manager.filter(run=work.run).delete()
        work.run.clusters.all().delete()
    ids = np.zeros(len(tree), np.intp)
    for depth in np.unique(tree.depths).tolist():  # a level at a time, since children need their parents' ids
        nodes = np.flatnonzero(tree.depths == depth)
        level: dict[str, Any] = {name: [values[node] for node in nodes] for name, values in columns.items()}
        insert(Cluster, run=work.run.pk, depth=depth, parent=ids[tree.parents[nodes]] if depth else None, **level)
        ids[nodes] = list(work.run.clusters.filter(depth=depth).order_by("position").values_list("pk", flat=True))
    terms = [term for keywords in found.keywords for term in keywords]
    insert(
        Keyword,
        cluster=np.repeat(ids, list(map(len, found.keywords))),
        rank=[rank for keywords in found.keywords for rank in range(1, len(keywords) + 1)],
        key=[corpus.terms.keys[term] for term in terms],
        label=[corpus.labels[term][:200] for term in terms],
    )
    return ids


def store_assignments(work: Work, clusters: Ints) -> None:
    selection, filing = work.selection, work.load(Filing)
    by_row = np.zeros(len(selection.ids), np.intp)
    by_row[selection.counted] = clusters
    originals = selection.ids[selection.originals]
    insert(
        Assignment,
        run=work.run.pk,
        document=selection.ids,
        category=_or_null(filing.categories),
        confidence=[
            value if known else None for value, known in zip(filing.confidence.tolist(), filing.categories, strict=True)
        ],
        evidence=filing.evidence,
        cluster=_or_null(by_row[selection.originals]),
        duplicate_of=_or_null(np.where(originals == selection.ids, 0, originals)),
        skipped=selection.skipped,
    )


def _or_null(ids: Ints) -> list[int | None]:
    return [pk or None for pk in ids.tolist()]
