"""How many of the day's words name a story, beside random terms: `python -m benchmarks.words SET.jsonl.gz...`.

A set's records have `id` and `gold`, their story. A term names a story if it is in at least half of that story's
documents, and they are at least half of its own.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from benchmarks.common import installation, read, written

HOLDERS = """
import json, random
from wotd.models import Document, Term, Word
from wotd.queries import counts, days
run, ids = days.published_run().pk, dict(Document.objects.values_list("pk", "external_id"))
picked = list(Word.objects.filter(run=run, rank__isnull=False).values_list("key", flat=True))
chance = random.Random(0).sample(sorted(Term.objects.values_list("key", flat=True)), 300)
print(json.dumps([[[ids[n] for n in counts.documents_with(k, [run])[run]] for k in keys] for keys in (picked, chance)]))
"""


def share_naming(terms: list[list[str]], gold: dict[str, str]) -> float:
    sizes, naming = Counter(gold.values()), 0
    for documents in terms:
        [(story, inside)] = Counter(map(gold.__getitem__, documents)).most_common(1)
        naming += 2 * inside >= max(sizes[story], len(documents))
    return naming / len(terms)


def measure(path: Path) -> None:
    items = [{"source": f"source-{n % 40}", **item, "published": "2024-03-05"} for n, item in enumerate(read(path))]
    with installation(False) as site:
        site.wotd("import", written(site, items))
        site.wotd("run")
        gold = {item["id"]: item["gold"] for item in items}
        picked, chance = (share_naming(terms, gold) for terms in json.loads(site.python(HOLDERS)))
    print(f"{path.name:24} words {picked:.2f}  random terms {chance:.2f}")


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        measure(Path(argument))
