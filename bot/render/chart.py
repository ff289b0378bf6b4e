"""An evaluation as one self-contained SVG: a panel of bars for each of three metrics."""

from dataclasses import dataclass

from bot.render.pages import templates
from bot.render.report import BASELINES, figure, setting
from recommender.evaluation.backtest import Report
from recommender.evaluation.metrics import Estimate

LONGEST_BAR = 170


@dataclass(frozen=True)
class Bar:
    length: float
    error: float
    label: str


def as_chart(report: Report) -> str:
    headings = {
        "precision": f"Precision at {report.plan.limit}, %",
        "hit_rate": "Hit rate, %",
        "novelty": "Novelty, in bits",
    }
    panels = {heading: _bars(report, metric) for metric, heading in headings.items()}
    return (
        templates()
        .get_template("chart.svg")
        .render(
            setting=setting(report),
            methods=[result.method for result in report.results],
            baselines=BASELINES,
            panels=panels,
        )
    )


def _bars(report: Report, metric: str) -> list[Bar]:
    estimates = [result.metrics[metric] for result in report.results]
    spans = [(estimate.mean or 0, estimate.error or 0) for estimate in estimates]
    scale = LONGEST_BAR / (max(mean + error for mean, error in spans) or 1)
    return [
        Bar(
            round(mean * scale, 1),
            round(error * scale, 1),
            figure(Estimate(own.mean, None), metric),
        )
        for own, (mean, error) in zip(estimates, spans, strict=True)
    ]
