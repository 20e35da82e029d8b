"""People on screens of their own, with programs and models among them."""

import re

import pytest
from metagpt.actions import Action
from metagpt.roles import Role
from metagpt.schema import Message
from open_table import Table, Types
from served import RIGHT, WRONG

from all_actions import EndHand, ExitGame, HumanGiveExpression
from game_judger_v1 import DealCards
from game_player import REPLIES_PER_HAND, GamePlayer
from points24.progress.store import Store


def test_a_right_answer_takes_the_hand_for_its_sender_and_each_sees_it_in_their_language():
    table = Table("Ann", "小明:zh").play(("小明", RIGHT), ("Ann", RIGHT), ("Ann", RIGHT))
    assert table.points == {"Ann": 20, "小明": 10}
    assert table["Ann"].count("Make 24 from: 1 2 3 4") == 4
    assert "小明 takes the hand: 1 * 2 * 3 * 4" in table["Ann"]
    assert "Make" not in table["小明"]
    assert table["小明"].count("：1 2 3 4") == 4
    assert "1. Ann: 20 points" in table["Ann"]


def test_of_two_right_answers_the_first_wins_once():
    table = Table("Ann", "Bo")
    both = lambda: [table.desks[name].lines.put_nowait(RIGHT) for name in ("Bo", "Ann")]  # noqa: E731
    assert table.play(both).points == {"Ann": 0, "Bo": 10}


def test_a_wrong_answer_costs_its_sender_and_only_they_are_told():
    table = Table("Ann", "Bo").play(("Ann", WRONG), ("Ann", RIGHT), ("Ann", WRONG), ("Bo", RIGHT))
    assert table.points == {"Ann": 9, "Bo": 10}
    assert table["Ann"].count("that makes 10") == 2
    assert "makes 10" not in table["Bo"]
    assert WRONG not in table["Bo"]


def test_a_hint_is_the_askers_alone_and_goes_on_from_their_steps():
    script = [("Ann", "8/3="), ("Ann", "hint"), ("Bo", "hint"), ("Bo", "8/(3-8/3)")]
    table = Table("Ann", "Bo", "Cy", cards="3 3 8 8;" * 2).play(*script, ("Ann", "hint"), ("Cy", "8/(3-8/3)"))
    assert "make 8 and 1/3" in table["Ann"]
    assert "need a fraction" in table["Bo"]
    assert "1/3" not in table["Bo"][:600]
    assert "Gauss" not in table["Cy"]
    assert table.points == {"Ann": 0, "Bo": 7, "Cy": 10}


@pytest.mark.parametrize("typed", ["help", "deal", "none"])
def test_giving_up_puts_one_player_out_and_the_hand_ends_when_all_are(typed):
    table, seen = Table("Ann", "Bo"), []
    table.play(("Ann", typed), lambda: seen.append(table["Ann"] + table["Bo"]), ("Bo", typed))
    assert seen[0].count("Ann is out of this hand") == 2
    assert "* 4" not in seen[0]
    assert "Hand 2" not in seen[0]
    assert all("One solution was 1 * 2 * 3 * 4" in table[name] for name in ("Ann", "Bo"))
    assert table.peter.game.scores["Ann"].outcomes == {"helped" if typed == "help" else "skipped": 1}


def test_a_player_who_is_out_cannot_win_the_hand_and_the_others_can():
    table = Table("Ann", "Bo")
    late = Message(RIGHT, cause_by=HumanGiveExpression, sent_from="Ann")
    table.play(("Ann", "deal"), lambda: table.team.env.publish_message(late), ("Bo", RIGHT), ("Ann", RIGHT))
    assert table.log.contents("EndHand") == ["hand 1 solved, won by Bo", "hand 2 solved, won by Ann"]


@pytest.mark.parametrize("typed", ["exit", None])
def test_the_game_ends_when_the_last_person_has_left(typed):
    table = Table("Ann", "Bo", others=[GamePlayer(name="Euler", reply=Types(lines=[]))])
    table.play(("Ann", typed), ("Bo", RIGHT), ("Bo", typed))
    assert "Ann leaves the table" in table["Bo"]
    assert "Hand 2" not in table["Ann"]
    assert table.log.actions[-1] == "ExitGame"
    assert all("1. Bo: 10 points" in table[name] for name in ("Ann", "Bo"))


def test_one_who_joins_in_mid_game_gets_the_hand_on_the_table_and_starts_from_0():
    table = Table("Ann", cards="1 2 3 4; 3 3 8 8")
    cy = table.person("Cy")
    table.play(("Ann", RIGHT), lambda: table.team.hire([cy]), ("Cy", "8/(3-8/3)"))
    assert "Hand 2. Make 24 from: 3 3 8 8" in table["Cy"]
    assert "Hand 1" not in table["Cy"]
    assert table["Ann"].count("Hand 2") == 1
    assert "Cy joins" in table["Ann"]
    assert table.points == {"Ann": 10, "Cy": 10}


def test_a_named_role_that_moves_without_a_seat_is_given_one_and_only_people_are_saved():
    class Rival(Role):
        async def _act(self):
            if self.rc.news[0].instruct_content.number == 1:
                return Message(RIGHT, cause_by=HumanGiveExpression, sent_from=self.name)

    rival = Rival(name="Rita", profile="Rival", actions=[Action()], watch=[DealCards])
    table = Table("Ann", others=[rival], save=True).play(("Ann", RIGHT), ("Ann", "deal"))
    assert table.points == {"Ann": 10, "Rita": 10}
    saved = Store().select("SELECT player, outcome FROM hands ORDER BY id")
    assert saved == [("Ann", "lost"), ("Ann", "solved"), ("Ann", "skipped")]


def test_a_programs_moves_are_shown_and_it_is_told_why_it_was_wrong():
    reply = Types(lines=[WRONG, "1*2=", "2*3*4"])
    table = Table("Ann", others=[GamePlayer(name="Euler", reply=reply)]).play(1)
    assert reply.told[:2] == ["", "that makes 10, not 24"]
    assert table.points == {"Ann": 0, "Euler": 9}
    assert f"Euler: {WRONG}" in table["Ann"]
    assert "makes 10" not in table["Ann"]
    assert "Euler>" not in table.log


@pytest.mark.parametrize("line", [WRONG, "$", "hint", "", "1+2=3", "x" * 10_000])
def test_a_program_that_keeps_failing_neither_floods_the_table_nor_starves_it(line):
    table = Table("Ann", others=[GamePlayer(name="Noisy", reply=Types(lines=[line] * 1000))], hands=2)
    table.play(1, 1, ("Ann", RIGHT), 1, 1, ("Ann", RIGHT))
    assert table.points == {"Ann": 20, "Noisy": 0}
    assert table["Ann"].count("Noisy is out") == 2
    assert table["Ann"].count("Noisy:") <= 2 * (REPLIES_PER_HAND + 1) + 1
    assert len(table["Ann"]) < 6000


def test_a_shared_keyboard_takes_turns_at_an_open_table():
    table = Table("Ann", "Cy")
    table.team.hire([table.person("Bo", beside="Ann")])
    table.play(("Ann", WRONG), ("Ann", RIGHT), ("Cy", RIGHT), ("Ann", "exit"))
    assert re.findall(r"(?m)^(\w+)> \S", table["Ann"])[:2] == ["Ann", "Bo"]
    assert table["Ann"].count("Hand 1") == 1
    assert table.points == {"Ann": 0, "Cy": 10, "Bo": 10}


def test_nothing_is_judged_after_the_game_has_ended():
    class Late(Role):
        async def _act(self):
            return Message(RIGHT, cause_by=HumanGiveExpression, sent_from="Ann")

    table = Table("Ann", others=[Late(name="Lou", profile="Late", actions=[Action()], watch=[ExitGame])], save=True)
    table.play(("Ann", "exit"))
    assert table.log.actions == ["ExitGame", "HumanGiveExpression"]
    assert table.points == {"Ann": 0}
    assert Store().players() == []


def test_a_second_game_starts_from_0_for_peter_and_on_the_screen():
    table = Table("Ann").play(("Ann", RIGHT), ("Ann", RIGHT)).play(("Ann", RIGHT))
    assert re.findall(r"Total (\d+)", table["Ann"]) == ["10", "20", "10"]
    assert table.points == {"Ann": 10}
    assert re.findall(r"(\d+) points, best", table["Ann"]) == ["20", "10"]


def test_a_result_carries_what_each_seat_made_of_the_hand():
    results = []

    class Scribe(Role):
        async def _act(self):
            results.extend(message.instruct_content for message in self.rc.news)

    scribe = Scribe(name="Sam", profile="Scribe", actions=[Action()], watch=[EndHand])
    Table("Ann", "Bo", "Cy", others=[scribe]).play(("Cy", "1+2="), 2, ("Ann", "deal"), ("Bo", "hint"), 3, ("Bo", RIGHT))
    parts = {name: (part.outcome, part.points, part.hints, part.seconds) for name, part in results[0].parts.items()}
    assert parts == {"Ann": ("skipped", 0, 0, 2), "Bo": ("solved", 7, 1, 5), "Cy": ("lost", 0, 0, 5)}
    assert results[0].standings.scores["Bo"].points == 7
