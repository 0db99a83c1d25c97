"""Scores terms as an editor would: by documents, weighed by where the term stands in them and who carries it."""

import numpy as np

from wotd.core.words.general import general_frequencies
from wotd.core.words.keyness import Floats, log_likelihood, minimum_log_likelihood
from wotd.core.words.reference import Reference
from wotd.core.words.today import Limits, Scores, Today, members

P = dict(
    enough=3,
    lead=1.0,
    title=1.0,
    tfloor=0.1,
    story=0.5,
    sfloor=0.1,
    spread=1.0,
    recent=0.5,
    noun=0.6,
    phrase=1.0,
    verb=0.1,
    place=0.9,
    other=0.8,
    smooth=0.5,
    guard=0.6,
    effect=0.0,
    catmix=0.5,
    power=1.0,
)


def score(today: Today, reference: Reference, limits: Limits, language: str) -> Scores:
    size, filed = len(today.corpus), members(today.categories)
    terms = today.corpus.terms
    leads, titles = today.of(terms.leads).sign(), today.of(terms.titles).sign()
    lead_count, title_count = leads.sum(axis=1), titles.sum(axis=1)
    past_size = reference.size.sum()
    missing = max(0.0, P["enough"] * size - past_size)
    general = general_lead = np.zeros(len(today.candidates))
    if missing:
        frequency = general_frequencies(today, language)
        general = -np.expm1(-frequency * 2 * today.corpus.words.counts.sum() / size)
        general_lead = -np.expm1(-frequency * 2 * today.corpus.words.leads.sum() / size)
    whole = past_size + missing
    mix = np.bincount(today.categories) / size

    def rate(past: Floats, general: Floats) -> Floats:
        overall = (past.sum(axis=1) + missing * general + P["smooth"]) / whole
        by_category = (past + overall[:, None] * (200 + missing)) / (reference.size + 200 + missing)
        return P["catmix"] * (by_category @ mix) + (1 - P["catmix"]) * overall

    usual, usual_lead = rate(reference.documents, general), rate(reference.leads, general_lead)
    keyness = log_likelihood(today.documents, size, usual * whole, whole)
    effect = np.log2(today.documents / (usual * size))
    lift = word_lift(today, reference, size, past_size) if past_size else np.inf
    guarded = np.maximum(usual, today.documents / size / lift)
    guarded_lead = np.maximum(usual_lead, lead_count / size / lift)
    base = np.maximum(log_likelihood(today.documents, size, guarded * whole, whole), 0)
    base_lead = np.maximum(log_likelihood(lead_count, size, guarded_lead * whole, whole), 0)
    value = (base + P["lead"] * base_lead * 3) ** P["power"]
    titled = np.diff(terms.titles.indptr) > 0
    with_title = today.holds @ titled
    value *= (P["tfloor"] + (title_count + 0.5) / (with_title + 1)) ** P["title"]
    stories = members(today.stories)
    inside = today.holds @ stories
    cover = (inside.multiply(inside - inside.sign()) @ (1 / np.maximum(stories.sum(axis=0) - 1, 1))) / today.documents
    value *= (P["sfloor"] + cover) ** P["story"]
    value *= spread(today) ** P["spread"]
    value *= 1 - P["recent"] * np.minimum(1, reference.recent * size / today.documents)
    value *= np.maximum(effect, 0.01) ** P["effect"]
    value *= np.array([P["noun"], P["verb"], P["verb"], P["phrase"], 1, 1, P["place"], P["other"]])[
        today.corpus.kinds[today.candidates]
    ]
    floor = max(float(minimum_log_likelihood(size, whole)), limits.log_likelihood)
    sources = min(limits.sources, np.count_nonzero(today.carriers.sum(axis=0)))
    value *= (keyness > floor) & (effect >= limits.effect) & (today.source_counts >= sources)
    category = ((today.holds + leads) @ filed).toarray().argmax(axis=1)
    return Scores(value, category, usual * size, keyness, effect)


def word_lift(today, reference, size, past_size):
    words = today.corpus.words
    now = words.counts.count_nonzero(axis=0)
    lift = (now / size) / ((reference.words + 0.5) / past_size)
    out = np.full(len(today.keys), np.inf)
    for n, key in enumerate(today.keys):
        found = [w for part in key.lower().split("-") if (w := words.find(part)) is not None]
        if found:
            w = min(found, key=now.__getitem__)
            if today.documents[n] >= P["guard"] * now[w]:
                out[n] = max(lift[w] for w in found)
    return out


def spread(today: Today) -> Floats:
    """The chance that two documents with the term have different sources, against that for any two of the day."""
    by_source = today.holds @ members(today.sources)
    usual = 1 - ((np.bincount(today.sources) / len(today.sources)) ** 2).sum()
    own = 1 - by_source.power(2).sum(axis=1) / today.documents**2
    return np.minimum((own + 0.05) / (usual + 0.05), 1)
