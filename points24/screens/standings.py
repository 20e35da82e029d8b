"""The scores as they are shown, after each hand and at the end. Nothing is tallied here."""

from collections.abc import Callable, Iterator

from points24.rules import ladder
from points24.rules.levels import DAILY_HANDS
from points24.rules.options import MAX_PLAYERS, Options
from points24.rules.phrase import Phrase
from points24.rules.play.payloads import Line, Summary
from points24.rules.score import Result, Score, Standings
from points24.screens.lines import BLANK, more, note, speech

SQUARES = {"solved": "🟩", "helped": "🟨", "skipped": "⬜", "lost": "🟥", "unplayed": "⬛"}
ASCII_SQUARES = {"solved": "#", "helped": "?", "skipped": "-", "lost": "x", "unplayed": "."}


def after_a_hand(result: Result, options: Options) -> Iterator[Line]:
    scores = result.standings.scores
    alone = len(scores) == 1
    if result.points:
        score = scores[result.winner]
        facts = {"points": result.points, "seconds": result.seconds, "total": score.points, "streak": score.streak}
        yield more("points" if alone else "points_named", name=result.winner, **facts)
    elif alone:
        yield more("no_points", seconds=result.seconds, total=next(iter(scores.values())).points)
    else:
        yield more("no_points_all", seconds=result.seconds)
    if options.race:
        yield match(result.standings)
    if result.rung and result.hand.rung and result.rung != result.hand.rung:
        yield more("rung_up" if result.rung > result.hand.rung else "rung_down", rung=result.rung, was=result.hand.rung)


def at_the_end(summary: Summary, speaker: str, options: Options, can_draw: Callable[[str], bool]) -> Iterator[Line]:
    scores = list(summary.standings.scores.values())
    yield BLANK
    yield from _alone(speaker, scores[0]) if len(scores) == 1 else _ranking(speaker, summary.standings)
    if options.race:
        yield match(summary.standings)
    if summary.rung:
        yield more("rung", rung=summary.rung, top=ladder.TOP)
    for remark in summary.remarks:
        yield Line(words=remark)
    yield more("goodbye")
    if len(scores) == 1 and options.daily:
        squares = SQUARES if can_draw("".join(SQUARES.values())) else ASCII_SQUARES
        yield share_line(summary, scores[0], options, squares)


def so_far(last: Result | None, options: Options) -> Iterator[Line]:
    if not last:
        yield note("no_score_yet")
        return
    scores = list(last.standings.scores.values())
    lines = [_totals("", scores[0])] if len(scores) == 1 else list(_ranks(last.standings))
    for line in [*lines, match(last.standings)] if options.race else lines:
        yield Line(words=line.words, style="note")


def match(standings: Standings) -> Line:
    if len(standings.scores) > MAX_PLAYERS:
        return more("match_of_many", players=standings.players_wins, gauss=standings.gauss_wins)
    wins = [f"{player} {score.outcomes['solved']}" for player, score in standings.scores.items()]
    return more("match", wins=[*wins, f"Gauss {standings.gauss_wins}"])


def _totals(speaker: str, score: Score) -> Line:
    counts = {outcome: score.outcomes[outcome] for outcome in ("solved", "helped", "skipped", "lost")}
    key = "summary_with_losses" if counts["lost"] else "summary"
    return speech(speaker, key, points=score.points, streak=score.best_streak, **counts)


def _alone(speaker: str, score: Score) -> Iterator[Line]:
    yield _totals(speaker, score)
    if score.outcomes.total():
        yield more("summary_time", seconds=score.seconds)
    yield from solving_times(score)


def solving_times(score: Score) -> Iterator[Line]:
    if solved := score.outcomes["solved"]:
        yield more("summary_solving", average=score.solving_seconds / solved, fastest=score.fastest)


def _ranking(speaker: str, standings: Standings) -> Iterator[Line]:
    yield speech(speaker, "ranking")
    yield from _ranks(standings)


def _ranks(standings: Standings) -> Iterator[Line]:
    for place, name, score in standings.ranking():
        solved = score.outcomes["solved"]
        yield more("rank", place=place, name=name, points=score.points, solved=solved, streak=score.best_streak)


def share_line(summary: Summary, score: Score, options: Options, squares: dict[str, str]) -> Line:
    outcomes = summary.latest
    facts = {
        "marks": "".join(squares[outcome] for outcome in outcomes).ljust(DAILY_HANDS, squares["unplayed"]),
        "solved": outcomes.count("solved"),
        "points": score.points,
        "time": round(score.seconds),
    }
    key = "share_replayed" if summary.replayed else "share"
    return Line(words=Phrase(key, day=options.daily, hands=DAILY_HANDS, **facts), style="plain")
