"""What a run leaves for GitHub Actions: the job summary and the step's outputs."""

import os
from pathlib import Path

from bot.errors import UserError
from bot.render.markdown import as_markdown, escape
from bot.run.job import Outcome, RunReport


def report_to_workflow(report: RunReport, destination: str) -> None:
    """`destination` is the repository that receives the digest, if there is one."""
    summary = escape(report.message.partition(": http")[0])
    if report.url:
        summary += f" [Open the digest]({report.url})."
    # This repository may be public, and that one private.
    here = os.environ.get("GITHUB_REPOSITORY", "")
    is_for_here = destination.lower() in ("", here.lower()) or report.outcome is Outcome.SHOWN
    if report.digest and is_for_here:
        summary += f"\n\n{as_markdown(report.digest)}"
    outputs = {
        "outcome": report.outcome,
        "url": report.url,
        "picks": len(report.digest.entries) if report.digest else 0,
        "requests": report.requests,
    }
    add_to_summary(summary.strip())
    _append("GITHUB_OUTPUT", "".join(f"{name}={value}\n" for name, value in outputs.items()))


def add_to_summary(markdown: str) -> None:
    _append("GITHUB_STEP_SUMMARY", f"{markdown}\n")


def _append(variable: str, text: str) -> None:
    if path := os.environ.get(variable):
        try:
            with Path(path).open("a", encoding="utf-8") as file:
                file.write(text)
        except OSError as error:
            raise UserError(f"Cannot write {variable} ({path}): {error.strerror}.") from error
