"""The statistics as one HTML page that needs no other file, no script and no network."""

from datetime import date
from html import escape
from importlib.resources import files
from itertools import zip_longest
from string import Template

from wittyvoice.history.analysis.rank import LADDER, Ranking, Rung
from wittyvoice.history.analysis.statistics import Statistics
from wittyvoice.history.storage.profiles import shown_name
from wittyvoice.kit.language import current_language, dated, marked, tr, tr_as
from wittyvoice.ui.report.charts import draw_charts
from wittyvoice.ui.wording import history as wording
from wittyvoice.ui.wording import history_progress as progress
from wittyvoice.ui.wording.history import Section
from wittyvoice.ui.wording.history_coach import coach_lines
from wittyvoice.ui.wording.names import name_of
from wittyvoice.ui.wording.numbers import days_text, milliseconds
from wittyvoice.ui.wording.overview import margin_text, my_time_text

_METHOD = marked(
    "A time runs from the card appearing to the start of a right call. My time is the median of your last"
    " five tests, a miss counting as the slowest. ± gives a 95% interval. An average of 5, 12 or 100 drops"
    " the fastest and slowest 5%; DNF (did not finish) means more faults than that."
    " Void and appealed cards are left out of every figure. Made by wittyvoice."
)


def render_report(statistics: Statistics, today: date) -> str:
    page = Template(files("wittyvoice.ui.report").joinpath("page.html").read_text(encoding="utf-8"))
    if statistics.empty:
        subtitle, body = "", _card(tr("Nothing to show yet"), _paragraph(wording.empty_message(statistics)))
    else:
        subtitle, body = wording.subtitle(statistics), _body(statistics)
    return page.substitute(
        profile=escape(shown_name(statistics.profile)),
        subtitle=escape(subtitle),
        today=dated(today, tr_as("date", "d MMMM y")),
        language=current_language(),
        method=escape(tr(_METHOD), quote=False),
        body=body,
        apart="".join(map(_paragraph, wording.kept_apart(statistics))),
    )


def _body(statistics: Statistics) -> str:
    charts, sections = draw_charts(statistics), wording.sections(statistics)

    def chart(name: str, description: str) -> str:
        svg = charts.get(name, "")
        return svg and f'<figure role="img" aria-label="{escape(description)}">{svg}</figure>'

    def table(name: str) -> str:
        return _table(sections[name]) if name in sections else ""

    def note(name: str) -> str:
        return _paragraph(sections[name].note) if name in sections else ""

    tiles = "".join(
        f"<div><dt>{escape(label)}</dt><dd><b>{escape(value)}</b>{escape(detail)}</dd></div>"
        for label, value, detail in wording.headline(statistics)
    )
    summary = escape(tr("Every day in figures"))
    days = table("trend") and f"<details><summary>{summary}</summary>{table('trend')}</details>"
    period = escape(tr("All your calls, {days}", days=days_text(*statistics.days) if statistics.days else ""))
    confusions = _pair(
        chart("confusions", tr("A grid of each call against what was said")), table("confusions")
    )
    cards = (
        _lead(statistics, chart("my-time", tr("My time, day by day"))),
        _rank(statistics.ranking),
        _card(tr("The coach"), *map(_paragraph, coach_lines(statistics.coaching)), kind="coach"),
        _card(tr("Records"), table("records"), note("records")),
        f'<h2 class="period">{period}</h2>',
        f'<dl class="tiles">{tiles}</dl>',
        _card(
            tr("Median by day"),
            chart("trend", tr("The median and the accuracy of each day")) + note("trend") + days,
            lead=tr("Each dot is a day's median, and its bar the 95% interval. Below is the accuracy."),
        ),
        _card(tr("How your times spread"), chart("distribution", tr("A histogram of the reaction times"))),
        _card(
            tr("The calls"),
            _pair(chart("calls", tr("The median and 90th percentile of each call")), table("calls")),
            lead=tr(
                "Each bar has the colour that asks for the call. The dashed line is your overall median."
            ),
        ),
        _card(
            tr("What you say in place of what"),
            confusions or _paragraph(tr("You have not said one call for another.")),
            lead=confusions
            and tr("The number is how often. The darker, the larger a share of that call's turns."),
        ),
        _pair(
            _card(tr("By situation"), table("situations")),
            _card(tr("By fault"), table("faults"), note("faults")),
        ),
    )
    return "\n".join(cards)


def _lead(statistics: Statistics, chart: str) -> str:
    time, title = "", escape(tr("My time"))
    if my_time := statistics.my_time:
        notes = f"{progress.basis_text(my_time)} · {progress.correction_text(my_time)}"
        time = (
            f"<h2>{title}</h2>"
            f'<p class="time"><b>{my_time_text(my_time)}</b> {margin_text(my_time)}</p>'
            f'<p class="split">{escape(progress.split_text(my_time))}</p>{_paragraph(notes)}'
        )
    told = "".join(
        f'<h3 class="{answer.direction}">{escape(answer.headline)}</h3>{_paragraph(answer.evidence)}'
        for answer in progress.answers(statistics.improvement)
    )
    return f'<section class="answer">{time}{chart}{told}</section>'


def _rank(ranking: Ranking | None) -> str:
    reached = ranking.rung.number if ranking else 0
    rungs = "".join(_rung(rung, rung.number <= reached) for rung in LADDER)
    ladder = f'<ol class="ladder">{rungs}</ol>' + _paragraph(tr(progress.OWN_SCALE))
    if ranking is None:
        return _card(tr("No rank yet"), ladder, lead=tr(progress.NO_RANK))
    lead = f"{progress.rank_place(ranking.rung)}. {progress.next_rank(ranking)}"
    return _card(tr("Your rank: {rank_name}", rank_name=progress.rank_name(ranking.rung)), ladder, lead=lead)


def _rung(rung: Rung, reached: bool) -> str:
    right = tr("{percent_right}% right", percent_right=rung.percent_right)
    needs = f"{milliseconds(rung.median_ms)}<br>{right}" if rung.median_ms else tr("To start")
    gorilla = "<i>" + tr("{level} gorilla", level=name_of(rung.gorilla)) + "</i>" if rung.gorilla else ""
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
