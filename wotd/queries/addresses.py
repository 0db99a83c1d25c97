"""Finds where a saved link to a story or a topic leads after its day was run again."""

from wotd.models import Address, Cluster, Run


def resolve(run: Run, slug: str) -> Cluster | None:
    """The cluster with this slug, else the one that now holds its headline. None if the day never had the slug.

    A story that fell apart leads to the topic or root where its headline now hangs, or else to its category.
    """
    clusters = run.clusters.select_related("category", "story", "headline")
    if cluster := clusters.filter(slug=slug).first():
        return cluster
    address = Address.objects.filter(day=run.day_id, slug=slug).first()
    if not address:
        return None
    home = clusters.filter(assignments__document=address.document_id).first()
    if not home:
        roots = clusters.filter(parent=None).order_by("position")
        return roots.filter(category=address.category_id).first() or roots.first()
    if address.depth is None:
        return home
    above = clusters.filter(position__lte=home.position, last__gte=home.position, story=None, depth__lte=address.depth)
    return above.order_by("-depth").first()
