"""Stored profiles in the JSON API."""

from datetime import date, timedelta

from django.http import Http404, HttpRequest
from django.urls import reverse
from ninja import Router, Schema

from profiles import queries
from profiles.models import Profile
from wotd.api.tables import PROBLEMS
from wotd.queries import terms
from wotd.views.parameters import Text

router = Router(tags=["profiles"])


class ProfileWord(Schema):
    word: str
    documents: int
    sentences: str


class EntityProfile(Schema):
    entity: str
    key: str
    days: int
    first: date
    last: date
    method: str
    documents: int
    note: str
    words: list[ProfileWord]


@router.get("/{path:name}", response={200: list[EntityProfile], **PROBLEMS}, url_name="profiles")
def entity_profiles(request: HttpRequest, name: Text, day: date | None = None) -> list[EntityProfile]:
    """A name's ten words for 1, 7 and 30 days: the newest that there are up to `day`, or none."""
    term = terms.resolve(name)
    if not term:
        raise Http404("No such name is in the news.")
    profiles = queries.latest(term.key, day)
    return list(map(_described, profiles, queries.shown_words(profiles)))


def _described(profile: Profile, words: list[queries.Word]) -> EntityProfile:
    def address(word: queries.Word) -> str:
        return reverse("profile-word", args=[profile.key, profile.day_id, profile.days, word.slug])

    return EntityProfile(
        entity=profile.name,
        key=profile.key,
        days=profile.days,
        first=profile.day_id - timedelta(profile.days - 1),
        last=profile.day_id,
        method=profile.method,
        documents=profile.documents,
        note=profile.note,
        words=[ProfileWord(word=word.label, documents=word.documents, sentences=address(word)) for word in words],
    )
