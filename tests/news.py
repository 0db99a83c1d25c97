"""Four days of invented news: routine items every day, and a few stories that break and fade.

Every person, firm and place in it is made up.
"""

import random
from datetime import UTC, date, datetime, time, timedelta

from wotd.ingest import Record

DAYS = [date(2024, 3, 4) + timedelta(days=n) for n in range(4)]
SOURCES = [f"{name}.example" for name in ("courier", "gazette", "herald", "ledger", "observer", "tribune")]

ROUTINE = {
    "politics": "minister parliament election senator campaign coalition voter cabinet mayor policy ballot diplomat",
    "legal": "judge court lawyer trial jury prosecutor verdict appeal police prison lawsuit witness",
    "economy": "bank investor market profit inflation trader bond revenue economy earnings export retailer",
    "sports": "coach striker league match season goalkeeper tournament stadium referee team championship player",
    "entertainment": "singer album film actor festival concert director comedy drama novel audience musician",
    "technology": "software app laptop developer chip browser smartphone hacker server gadget computer startup",
    "science": "telescope fossil researcher galaxy species physicist molecule planet comet laboratory biologist orbit",
    "health": "doctor patient vaccine hospital nurse disease clinic therapy symptom surgeon infection medicine",
}
VERBS = ["questions", "welcomes", "follows", "changes", "helps", "worries", "surprises", "joins"]

# Articles on each day, openings of a headline, their endings, and sentences. No two articles share a combination.
STORIES = [
    (
        [0, 0, 12, 6],
        [
            "Marta Okonski resigns over the harbour tax",
            "Harbour tax row topples Marta Okonski",
            "Okonski quits in harbour tax dispute",
        ],
        ["after a lost vote", "as the coalition splits", "amid protests", "before the election"],
        [
            "Prime Minister Marta Okonski resigned after parliament rejected the harbour tax {}.",
            "The harbour tax had angered voters in Port Selwyn, and Marta Okonski lost her majority {}.",
            "Critics said {} that Marta Okonski had failed, and called the harbour tax a terrible mistake.",
        ],
    ),
    (
        [0, 0, 6, 0],
        ["Tobias Renn named as caretaker leader", "Cabinet picks Tobias Renn as caretaker leader"],
        ["until the summer", "in a late ballot", "to calm the party"],
        [
            "Tobias Renn will serve as caretaker leader of the government, the cabinet said {}.",
            "The party chose Tobias Renn as caretaker leader {}, and ministers promised him their votes.",
        ],
    ),
    (
        [0, 4, 8, 9],
        [
            "Lindqvist Motors recalls electric vans",
            "Battery fires force recall at Lindqvist Motors",
            "Lindqvist Motors shares fall on van recall",
        ],
        ["across the country", "as investors worry", "after a weak quarter"],
        [
            "Lindqvist Motors announced a recall of electric vans {} because of battery fires.",
            "Shares in Lindqvist Motors fell {}, and investors fear that the recall will cut profits.",
        ],
    ),
    (
        [0, 7, 0, 0],
        ["Ines Barros wins the marathon in record time", "Marathon record for Ines Barros"],
        ["despite the wind", "in her first season", "before a huge crowd", "at the championship"],
        [
            "Ines Barros won the marathon {} and broke the world record, to the delight of her coach.",
            "The runner Ines Barros set a wonderful marathon record {}, beating the Olympic champion.",
        ],
    ),
    (
        [6, 0, 0, 8],
        ["Volcano erupts on Mount Teral", "Lava pours from Mount Teral volcano"],
        ["as scientists watch", "for the first time in decades", "under a cloud of ash", "after weeks of tremors"],
        [
            "The volcano on Mount Teral erupted {}, and scientists measured the lava from a research station.",
            "Geologists said {} that the eruption of Mount Teral was the largest that they had studied.",
        ],
    ),
]


def records(days=DAYS):
    chance, found = random.Random(7), []
    for n, day in enumerate(DAYS):
        items = [routine(chance, words.split()) for words in ROUTINE.values() for _ in range(5)]
        for counts, openings, endings, sentences in STORIES:
            for k in range(counts[n]):
                title = f"{openings[k % len(openings)]} {endings[k // len(openings)]}"
                text = sentences[k % len(sentences)].format(chance.choice(["on Monday", "last night", "this week"]))
                details = chance.sample(" ".join(ROUTINE.values()).split(), 3)
                items.append((title, "{} A {}, a {} and a {} were there.".format(text, *details)))
        for k, (title, text) in enumerate(items):
            source, name = SOURCES[k % len(SOURCES)], f"{day}-{k}"
            published = datetime.combine(day, time(6), UTC) + timedelta(minutes=10 * k)
            url = f"https://{source}/{name}"
            found.append(Record(title=title, text=text, published=published, id=name, url=url, source=source))
    return [record for record in found if record.published.date() in days]


def routine(chance, words):
    a, b, c, d, e = chance.sample(words, 5)
    return f"The {a} {chance.choice(VERBS)} the {b}", f"A {c} {chance.choice(VERBS)} the {d} and the {e}."
