"""A comparison as tables of text, for the command and the admin alike."""

from collections import Counter
from typing import Any, NamedTuple

from profiles.core.choices import METHODS, WORD_TYPES


class Table(NamedTuple):
    caption: str
    head: list[str]
    rows: list[list[str]]


def of_comparison(results: list[dict[str, Any]], anova: dict[str, float | None]) -> list[Table]:
    """A table for each word type."""
    judged = any(row.get("judged") for row in results)
    head = ["Method", "F1", "Stability", "CPU ms a fold", *(["Kendall's tau-b", "Spearman's rho"] * judged), "Words"]
    return [
        Table(
            f"{title} (ANOVA of F1 across methods: {'no variance' if anova[kind] is None else _p(anova[kind])})",
            head,
            [_cells(row, judged) for row in results if row["word_type"] == kind],
        )
        for kind, title in WORD_TYPES.items()
        if kind in anova
    ]


def _cells(row: dict[str, Any], judged: bool) -> list[str]:
    found = row.get("judged")
    correlations = [f"{found[name]:.2f} ({_p(found[f'{name}_p'])})" if found else "–" for name in ("tau", "rho")]
    return [
        METHODS[row["method"]],
        "{f1:.2f} ± {f1_spread:.2f}".format(**row),
        f"{row['stability']:.2f}",
        f"{row['seconds'] * 1000:.1f}",
        *(correlations * judged),
        ", ".join(row["words"]),
    ]


def of_significance(counts: Counter[tuple[str, str]], judged: int) -> Table | None:
    caption = f"Of {judged} judged, the comparisons in which a method agrees with the judges (tau-b > 0, p < 0.05)"
    rows = [[title, *(str(counts[method, kind]) for kind in WORD_TYPES)] for method, title in METHODS.items()]
    return Table(caption, ["Method", *WORD_TYPES.values()], rows) if judged else None


def of_agreement(agreement: dict[str, float] | None) -> str:
    sentence = (
        "Between judges: mean tau-b {tau:.2f}, mean rho {rho:.2f}; {significant:.0%} of pairs agree significantly."
    )
    return sentence.format(**agreement) if agreement else ""


def _p(value: float | None) -> str:
    return "p < 0.001" if (value or 0) < 0.001 else f"p = {value:.3f}"
