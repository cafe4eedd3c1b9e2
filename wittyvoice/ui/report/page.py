"""The statistics as one HTML page that needs no other file, no script and no network."""

from datetime import date
from html import escape
from importlib.resources import files
from itertools import zip_longest
from string import Template

from wittyvoice.history.analysis.rank import LADDER, Ranking, Rung
from wittyvoice.history.analysis.statistics import Statistics
from wittyvoice.history.storage.profiles import DEFAULT_PROFILE
from wittyvoice.ui.report.charts import draw_charts
from wittyvoice.ui.wording import history as wording
from wittyvoice.ui.wording import history_progress as progress
from wittyvoice.ui.wording.history import Section
from wittyvoice.ui.wording.history_coach import coach_lines
from wittyvoice.ui.wording.numbers import days_text, milliseconds

_DAYS_LISTED = 30


def render_report(statistics: Statistics, today: date) -> str:
    page = Template(files("wittyvoice.ui.report").joinpath("page.html").read_text(encoding="utf-8"))
    if statistics.empty:
        subtitle, body = "", _card("Nothing to show yet", _paragraph(wording.empty_message(statistics)))
    else:
        subtitle, body = wording.subtitle(statistics), _body(statistics)
    return page.substitute(
        profile="Your progress" if statistics.profile == DEFAULT_PROFILE else escape(statistics.profile),
        subtitle=escape(subtitle),
        today=f"{today.day} {today:%B %Y}",
        body=body,
        apart="".join(map(_paragraph, wording.kept_apart(statistics))),
    )


def _body(statistics: Statistics) -> str:
    charts, sections = draw_charts(statistics), wording.sections(statistics, _DAYS_LISTED)

    def chart(name: str, description: str) -> str:
        svg = charts.get(name, "")
        return svg and f'<figure role="img" aria-label="{description}">{svg}</figure>'

    def table(name: str) -> str:
        return _table(sections[name]) if name in sections else ""

    def note(name: str) -> str:
        return _paragraph(sections[name].note) if name in sections else ""

    tiles = "".join(
        f"<div><dt>{escape(label)}</dt><dd><b>{escape(value)}</b>{escape(detail)}</dd></div>"
        for label, value, detail in wording.headline(statistics)
    )
    days = (
        table("trend") and f"<details><summary>The latest days in figures</summary>{table('trend')}</details>"
    )
    confusions = _pair(chart("confusions", "A grid of each call against what was said"), table("confusions"))
    cards = (
        _answers(statistics, chart("weeks", "Benchmark's median and thinking time over the weeks")),
        _rank(statistics.ranking),
        _card("The coach", *map(_paragraph, coach_lines(statistics.coaching)), kind="coach"),
        _card("Records", table("records"), note("records")),
        f'<h2 class="period">In figures, {days_text(*statistics.days) if statistics.days else ""}</h2>',
        f'<dl class="tiles">{tiles}</dl>',
        _card(
            "Median by day",
            chart("trend", "The median and the accuracy of each day") + note("trend") + days,
            lead="Each dot is a day's median, and its bar the 95% interval. Below is the accuracy.",
        ),
        _card("How your times spread", chart("distribution", "A histogram of the reaction times")),
        _card(
            "The calls",
            _pair(chart("calls", "The median and 90th percentile of each call"), table("calls")),
            lead="Each bar has the colour that asks for the call. The dashed line is your overall median.",
        ),
        _card(
            "What you say in place of what",
            confusions or _paragraph("You have not said one call for another."),
            lead=confusions
            and "The number is how often. The darker, the larger a share of that call's turns.",
        ),
        _pair(_card("By situation", table("situations")), _card("By fault", table("faults"), note("faults"))),
    )
    return "\n".join(cards)


def _answers(statistics: Statistics, chart: str) -> str:
    told = "".join(
        f'<h2 class="{answer.direction}">{escape(answer.headline)}</h2>{_paragraph(answer.evidence)}'
        for answer in progress.answers(statistics)
    )
    return f'<section class="answer">{told}{chart}</section>'


def _rank(ranking: Ranking | None) -> str:
    reached = ranking.rung.number if ranking else 0
    rungs = "".join(_rung(rung, rung.number <= reached) for rung in LADDER)
    ladder = f'<ol class="ladder">{rungs}</ol>{_paragraph(progress.OWN_SCALE)}'
    if ranking is None:
        return _card("No rank yet", ladder, lead=progress.NO_RANK)
    lead = (
        f"{progress.rank_place(ranking.rung)}: {progress.rank_basis(ranking)} {progress.next_rank(ranking)}"
    )
    return _card(f"Your rank: {progress.rank_name(ranking.rung)}", ladder, lead=lead)


def _rung(rung: Rung, reached: bool) -> str:
    needs = f"{milliseconds(rung.median_ms)}<br>{rung.percent_right}% right" if rung.median_ms else "To start"
    gorilla = f"<i>{rung.gorilla.title()} gorilla</i>" if rung.gorilla else ""
    return (
        f'<li class="{"reached" if reached else ""}"><b>{progress.rank_name(rung)}</b>{needs}{gorilla}</li>'
    )


def _card(title: str, *parts: str, lead: str = "", kind: str = "card") -> str:
    content = "".join(parts)
    heading = f"<h2>{escape(title)}</h2>{_paragraph(lead)}"
    return content and f'<section class="{kind}">{heading}{content}</section>'


def _pair(left: str, right: str) -> str:
    return f'<div class="pair">{left}{right}</div>' if left or right else ""


def _paragraph(text: str) -> str:
    return text and f"<p>{escape(text)}</p>"


def _table(section: Section) -> str:
    head = "".join(f'<th scope="col">{escape(heading)}</th>' for heading in section.columns)
    body = ""
    for cells, small_print in zip_longest(section.rows, section.small_print, fillvalue=()):
        name, *values = (
            escape(cell) + (small and f"<small>{escape(small)}</small>")
            for cell, small in zip_longest(cells, small_print, fillvalue="")
        )
        body += f'<tr><th scope="row">{name}</th>{"".join(f"<td>{value}</td>" for value in values)}</tr>'
    return f'<div class="table"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'
