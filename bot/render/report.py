"""An evaluation as a table, Markdown or JSON Lines."""

import json
from datetime import timedelta

from rich import box
from rich.console import Group
from rich.table import Table
from rich.text import Text

from bot.render.markdown import escape
from bot.text import plain
from recommender.evaluation.backtest import Report, Result, Split
from recommender.evaluation.metrics import METRICS, Estimate
from recommender.explain.grammar import counted, listed
from recommender.model import Goal

BASELINES = "trending", "popular"
HEADINGS = ["Method", *METRICS.values()]
NAMED_HITS = 10


def report_as_jsonl(report: Report) -> str:
    return "\n".join(json.dumps(_as_object(report, result)) for result in report.results)


def report_as_markdown(report: Report) -> str:
    rows = HEADINGS, ["---"] * len(HEADINGS), *_rows(report)
    table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    return "\n\n".join([escape(setting(report)), table, *map(escape, _notes(report))])


def report_view(report: Report) -> Group:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=0)
    table.add_column(HEADINGS[0], no_wrap=True)
    for heading in HEADINGS[1:]:
        table.add_column(heading, justify="right", overflow="fold")
    for row in _rows(report):
        table.add_row(*row, style="dim" if row[0] in BASELINES else None)
    return Group(Text(setting(report), "bold"), "", table, "", *map(Text, _notes(report)))


def setting(report: Report) -> str:
    """What was tested, and on whom."""
    plan, rounds = report.plan, len(report.cutoffs)
    noun = "star" if report.goal is Goal.STAR else "contribution"
    end = max(report.cutoffs) + timedelta(plan.days if report.split is Split.TIME else 0)
    split = {
        Split.TIME: f"Time split: {counted(rounds, 'period')} of {counted(plan.days, 'day')},"
        f" from {min(report.cutoffs)} to {end}",
        Split.LEAVE_ONE_OUT: f"Leave-one-out: {counted(rounds, 'round')}",
        Split.FOLDS: f"Cross-validation: {counted(rounds, 'fold')}, stratified by repository",
    }[report.split]
    who = plan.login or counted(report.people, "person", "people")
    return (
        f"{split}{'' if plan.follows else ', ignoring follows'}. {counted(report.hidden, noun)}"
        f" of {who} hidden, and {counted(plan.limit, 'pick')} a person to find them."
    )


def figure(estimate: Estimate, metric: str) -> str:
    """Shares are written as percentages, which keeps the table within 80 columns."""
    scale, digits = 1 if metric == "novelty" else 100, 2 if metric == "coverage" else 1
    if estimate.mean is None:
        return "-"
    error = "" if estimate.error is None else f"±{scale * estimate.error:.{digits}f}"
    return f"{scale * estimate.mean:.{digits}f}{error}"


def _rows(report: Report) -> list[list[str]]:
    return [
        [result.method, *(figure(result.metrics[key], key) for key in METRICS)]
        for result in report.results
    ]


def _notes(report: Report) -> list[str]:
    notes = [
        f"{result.method} found {_some(result.hits)}." for result in report.results if result.hits
    ]
    if report.unknown:
        notes.append(
            f"{report.unknown / report.hidden:.0%} of what was hidden was in nobody's list, so no"
            " method could have picked it."
        )
    if report.people == len(report.cutoffs) == 1:
        notes.append("One list says little: add --rounds 4 to get standard errors.")
    return [
        *notes,
        "Figures are percentages, ± one standard error. Novelty is in bits: one more means picks"
        " that half as many people have.",
    ]


def _some(names: tuple[str, ...]) -> str:
    more = [counted(len(names) - NAMED_HITS, "other")] if len(names) > NAMED_HITS else []
    return plain(listed([*names[:NAMED_HITS], *more]))


def _as_object(report: Report, result: Result) -> dict[str, object]:
    line: dict[str, object] = {
        "method": result.method,
        "split": report.split,
        "goal": report.goal,
        "people": report.people,
    }
    for key, estimate in result.metrics.items():
        line |= {key: estimate.mean, f"{key}_error": estimate.error}
    return line | ({"hits": result.hits} if report.plan.login else {})
