"""An evaluation as a table, Markdown or JSON Lines."""

import json
from datetime import timedelta

import click
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from bot.render.markdown import escape
from bot.render.text import plain
from recommender.evaluation.backtest import Report, Result, Split
from recommender.evaluation.metrics import METRICS, Estimate
from recommender.explain.grammar import counted, listed
from recommender.model import Goal

BASELINES = "trending", "popular"
NAMED_HITS = 10


def print_report(report: Report, format_name: str) -> None:
    rows = [
        [result.method, *(figure(result.metrics[key], key) for key in METRICS)]
        for result in report.results
    ]
    headings = ["Method", *METRICS.values()]
    if format_name == "jsonl":
        click.echo(setting(report), err=True)
        for result in report.results:
            click.echo(json.dumps(_as_object(report, result)))
    elif format_name == "markdown":
        lines = (f"| {' | '.join(row)} |" for row in [headings, ["---"] * len(headings), *rows])
        blocks = escape(setting(report)), "\n".join(lines), *map(escape, _notes(report))
        click.echo("\n\n".join(blocks))
    else:
        _print_table(report, headings, rows)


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


def _print_table(report: Report, headings: list[str], rows: list[list[str]]) -> None:
    console = Console()
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=0)
    table.add_column(headings[0], no_wrap=True)
    for heading in headings[1:]:
        table.add_column(heading, justify="right", overflow="fold")
    for row in rows:
        table.add_row(*row, style="dim" if row[0] in BASELINES else None)
    console.print(Text(setting(report), "bold"), end="\n\n", soft_wrap=True)
    console.print(table)
    console.print(Text("\n".join(["", *_notes(report)])), soft_wrap=True)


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
