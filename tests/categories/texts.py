from functools import cache

from wotd.core.categories.problem import BUILT_IN
from wotd.core.language import analyse, build_corpus, unpack

NINE = {slug: [] for slug in BUILT_IN}

NEWS = {
    "politics": [
        "The opposition leader urges voters to back her party as the election campaign opens",
        "Senators reject the president's bill after a long debate in Congress",
        "Diplomats press for a ceasefire as troops shell the border town",
    ],
    "legal": [
        "Police arrest a man on suspicion of murder after a stabbing",
        "A judge sentences the burglar to six years in prison after the jury finds him guilty",
        "Prosecutors charge two suspects over an armed robbery",
    ],
    "economy": [
        "Shares fall as the bank reports a drop in quarterly profit",
        "Inflation eases and investors expect lower interest rates",
        "The retailer agrees a takeover that its shareholders value at a billion",
    ],
    "sports": [
        "The striker scores a late goal to win the league match",
        "The tennis champion reaches the final in straight sets",
        "The coach praises his quarterback after a playoff victory",
    ],
    "entertainment": [
        "The singer releases a new album and announces a concert tour",
        "The actress wins an award for her role in the film",
        "The sitcom returns to television with a new cast",
    ],
    "technology": [
        "A software update fixes a security flaw in the smartphone",
        "The new laptop has a faster processor and a brighter screen",
        "Hackers spread malware through a browser extension",
    ],
    "science": [
        "Astronomers find a planet orbiting a distant star with a telescope",
        "Fossils reveal an unknown species of dinosaur, scientists say",
        "Physicists detect a rare particle in a laboratory experiment",
    ],
    "health": [
        "Doctors say that a vaccine protects patients against the infection",
        "A study links diabetes and obesity to heart disease",
        "Screening helps to diagnose breast cancer before symptoms appear",
    ],
    "other": [
        "A recipe for lemon cake with almonds and cream",
        "Where to stay on a beach holiday: ten small hotels for the summer",
        "What to wear to a wedding: dresses, hats and shoes",
    ],
}
TEXTS = [text for texts in NEWS.values() for text in texts]
LABELS = [slug for slug, texts in NEWS.items() for _ in texts]

# One story, about a company that the shipped model has never heard of.
ZORVEX = [
    "Zorvex unveils the Quillon smartphone with a new app store",
    "The Quillon smartphone from Zorvex gets a software update",
    "Zorvex says that the Quillon smartphone has a faster chip",
    "Users of the Zorvex Quillon report a bug in its app",
    "Zorvex shows the Quillon smartphone and its camera to developers",
]


@cache
def _analysed(text, language):
    return analyse([(text, "")], language)[0].packed


def corpus(texts, language="en"):
    return build_corpus(unpack([_analysed(text, language) for text in texts]), language=language)
