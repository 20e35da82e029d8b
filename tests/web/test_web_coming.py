"""Coming and going at a served table, between games and within them."""

import pytest
from served import RIGHT, at_a_table

from points24.progress.store import Store
from points24.rules.play.presence import PATIENCE_SECONDS


async def finish(*pages):
    for page in pages:
        page.type("exit")
        await page.shows(phase="end")


async def again(*pages, game=2):
    for page in pages:
        page.send("ready")
    for page in pages:
        await page.shows(phase="play", game=game)


@at_a_table(hands=1)
async def test_nobody_waits_for_one_who_has_finished(table):
    ann, bo, cy = await table.start("Ann", "Bo", "Cy")
    await finish(cy)
    assert "the others play on" in cy["why"]
    ann.type(RIGHT)
    await ann.shows(gained=10)
    await table.end_the_break()
    await cy.shows(why="That was the last hand.")
    ann.send("ready")
    await ann.shows(phase="lobby", awaited=["Bo"])
    await again(bo)
    await ann.shows(points={"Ann": 0, "Bo": 0})
    await cy.shows(phase="end", game=1, playing=True, points={"Ann": 10, "Bo": 0, "Cy": 0})


@pytest.mark.parametrize("for_good", [True, False])
@at_a_table()
async def test_the_game_is_over_when_all_who_are_present_have_finished(table, for_good):
    ann, bo, cy = await table.start("Ann", "Bo", "Cy")
    cy.type(RIGHT)
    await cy.shows(gained=10)
    await cy.hang_up(for_good)
    await finish(ann, bo)
    await bo.shows(isOver=for_good)
    await table.clock.advance(PATIENCE_SECONDS)
    await bo.shows(isOver=for_good, playing=False)
    await again(ann, bo)
    await ann.shows(points={"Ann": 0, "Bo": 0})
    back = await table.visit(secret=cy["secret"])
    await back.shows(phase="end", game=1, playing=True, isOver=True, points={"Cy": 10, "Ann": 0, "Bo": 0})


@at_a_table()
async def test_a_reload_does_not_end_the_game_for_the_last_player(table):
    ann, bo = await table.start("Ann", "Bo")
    await finish(ann)
    await bo.hang_up()
    await table.join("Cy")
    assert (await table.visit(secret=bo["secret"]))["phase"] == "play"


@at_a_table()
async def test_a_newcomer_is_not_put_into_a_game_that_everyone_has_walked_away_from(table):
    (ann,) = await table.start("Ann")
    await ann.hang_up(for_good=True)
    bo = await table.join("Bo")
    await again(bo)
    assert bo.points == {"Bo": 0}


@at_a_table()
async def test_play_again_straight_after_finish_starts_a_new_game(table):
    (ann,) = await table.start("Ann")
    ann.type("help")
    await ann.has_hand(1, on=False)
    ann.type("exit")
    await again(ann)


@at_a_table(cards="1 2 3 4; 3 3 8 8; 1 2 3 4; 1 1 4 6; 4 3 2 1")
async def test_the_missed_hands_are_those_of_the_whole_game_each_once_and_hinted_ones_too(table):
    ann, bo = await table.start("Ann", "Bo")
    for number, lines in enumerate([["deal"], ["hint", "8/(3-8/3)"], ["deal"], ["4*6*1*1"]], 1):
        await ann.has_hand(number)
        for line in lines:
            ann.type(line)
        bo.type("deal")
        await ann.has_hand(number, on=False)
        await finish(ann)
        await again(ann, game=1)
        await table.end_the_break()
    await finish(ann)
    assert [hand["solution"] for hand in ann["missed"]] == ["1 × 2 × 3 × 4 = 24", "8 ÷ (3 - 8 ÷ 3) = 24"]


@at_a_table()
async def test_a_game_waits_for_one_who_is_changing_name_unless_the_others_start_now(table):
    ann, bo = await table.join("Ann"), await table.join("Bo")
    ann.send("ready")
    bo.send("rename")
    await bo.shows(phase="join")
    await ann.shows(awaited=["Bo"], playing=False)
    bo.send("join", name="Bob")
    await ann.shows(awaited=["Bob"], playing=False)
    ann.send("start_now")
    await ann.shows(phase="play", points={"Ann": 0})
    await bo.shows(phase="lobby", playing=True)


@at_a_table()
async def test_a_sibling_takes_the_phone_at_the_final_screen(table):
    ann, bo = await table.start("Ann", "Bo")
    ann.type(RIGHT)
    await ann.shows(gained=10)
    await finish(ann)
    ann.send("hand_over")
    ann.send("join", name="Tim")
    await again(ann, game=1)
    assert "already at the table" in (await table.join("Ann"))["problem"]  # or it would get her points
    await table.end_the_break()
    await bo.shows(points={"Ann": 10, "Bo": 0, "Tim": 0})
    await finish(ann, bo)
    assert (await table.join("Ann"))["phase"] == "lobby"


@at_a_table(hands=1)
async def test_one_who_is_ready_during_the_last_result_gets_no_row_and_the_next_game(table):
    (ann,) = await table.start("Ann")
    ann.type("deal")
    await ann.has_hand(1, on=False)
    bo = await table.join("Bo")
    await again(bo, game=1)
    await table.end_the_break()
    await ann.shows(phase="end", points={"Ann": 0})
    await bo.shows(phase="lobby", ready=True, awaited=["Ann"])


@at_a_table()
async def test_each_tab_of_a_browser_gets_its_own_seat_back(table):
    ann, bo = await table.start("Ann", "Bo")
    await ann.hang_up()
    assert (await table.visit(earlier=f"{bo['secret']} {ann['secret']}"))["name"] == "Ann"


@pytest.mark.parametrize("when", ["in the last result", "after the game"])
@at_a_table(seconds=30, hands=1)
async def test_a_removed_name_leaves_the_ranking_and_stays_out(table, when):
    host = await table.host()
    rude, bo = await table.start("Rude", "Bo")
    for page in rude, bo:
        page.type(RIGHT)
        await page.is_current()
    await host.shows(points={"Rude": 12, "Bo": 10})
    for command in ("remove", "next") if when == "in the last result" else ("next", "remove"):
        host.order(command, "Rude")
        await host.is_current()
    await bo.shows(phase="end", points={"Bo": 10})
    await host.shows(
        points={"Bo": 10}, final={"title": "1 hand · Timed, 30 s a hand", "why": "That was the last hand."}
    )
    assert bo["ranking"][0]["place"] == 1
    assert "has removed" in (await table.join("RUDE"))["problem"]
    host.order("free", "rude")
    await rude.shows(name="Rude", problem="")


@at_a_table(seconds=30)
async def test_when_the_first_solver_is_removed_the_second_takes_the_hand_and_the_bonus(table):
    ann, bo, _ = await table.start("Ann", "Bo", "Cy")
    for page in ann, bo:
        page.type(RIGHT)
        await page.shows(standing="solved")
    table.type("/remove Ann")
    table.type("/skip")
    await bo.shows(text="Bo takes the hand", gained=12)


@at_a_table()
async def test_that_nobody_has_joined_is_said_only_while_it_is_true(table):
    host = await table.host()
    host.order("start")
    await host.shows(problem="Nobody has joined yet.")
    await table.join("Ann")
    await host.shows(problem="")


@pytest.mark.parametrize("first", [0, 1])
@at_a_table()
async def test_a_rematch_waits_for_the_friend_who_finished_with_her(table, first):
    ann, bo, cy = pages = await table.start("Ann", "Bo", "Cy")
    await finish(cy)
    for number in 1, 2:
        await ann.has_hand(number)
        ann.type(RIGHT)
        await table.end_the_break()
    await finish(ann, bo)
    pages[first].send("ready")
    await pages[first].shows(phase="lobby", playing=False, awaited=[pages[1 - first]["name"]])
    await again(pages[1 - first])
    await ann.shows(points={"Ann": 0, "Bo": 0})


@at_a_table(everyone=True)
async def test_the_hosts_start_seats_nobody_who_has_left(table):
    ann, bo = await table.start("Ann", "Bo")
    await finish(bo)
    table.type("/end")
    await ann.shows(phase="end")
    table.type("/start")
    await ann.shows(game=2, points={"Ann": 0})
    await finish(ann)
    table.type("/start")
    await table.prints("Each must ask to play again")


@at_a_table(name="Dad")
async def test_dad_is_out_until_he_asks_to_play_and_a_second_exit_closes_nothing(table):
    (ann,) = await table.start("Ann")
    for line in "exit", "exit", "skip":
        table.type(line)
        await table.catch_up()
    await table.prints("Dad leaves the table.")
    for number in 1, 2:
        await ann.has_hand(number)
        ann.type(RIGHT)
        await table.end_the_break()
    await finish(ann)
    await again(ann)
    ann.type("deal")
    await ann.shows(showing=True, points={"Ann": 0})
    since = table.log.partition("Dad leaves the table.")[2]
    assert "Type an answer" not in since
    assert "Type play to play again, or /exit to close" in since
    assert Store().select("SELECT count(*) FROM hands WHERE player = 'Dad'") == [(0,)]
    table.type("Play")
    await table.prints("Dad joins the table.")
    ann.next()
    await ann.has_hand(2)
    table.type(RIGHT)
    await ann.shows(points={"Dad": 10, "Ann": 0})


@at_a_table(name="Dad", hands=1)
async def test_a_rematch_waits_for_dad_as_for_anyone(table):
    (ann,) = await table.start("Ann")
    ann.type(RIGHT)
    await table.end_the_break()
    await table.prints("Type play to play again")
    ann.send("ready")
    await ann.shows(phase="lobby", awaited=["Dad"])
    table.type("准备")
    await ann.shows(game=2, points={"Dad": 0, "Ann": 0})


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1)])
@at_a_table()
async def test_a_lost_network_ends_no_game(table, order):
    pages = await table.start("Ann", "Bo", "Cy")
    await finish(pages[2])
    for place in order:
        await pages[place].hang_up()
    await table.clock.advance(8)
    back = {place: await table.visit(secret=pages[place]["secret"]) for place in order}
    for place in 0, 1:
        await back[place].shows(phase="play", game=1, standing="playing", running=True)


@at_a_table()
async def test_a_newcomer_to_a_deserted_game_has_her_choice(table):
    (eva,) = await table.start("Eva")
    await eva.hang_up(for_good=True)
    kim = await table.join("Kim")
    assert kim["choice"]
    assert not kim["playing"]
    await kim.choose(hands="3")
    await again(kim)
    assert kim["hand"]["of"] == 3


@at_a_table()
async def test_a_latecomer_is_not_told_that_he_has_won(table):
    (ann,) = await table.start("Ann")
    ann.type(RIGHT)
    await ann.shows(text="Correct!")
    bo = await table.join("Bo")
    await again(bo, game=1)
    assert (bo.text, bo["gained"]) == ("Ann takes the hand: 1 × 2 × 3 × 4 = 24.", 0)


@at_a_table()
async def test_those_who_play_see_each_other_before_those_who_have_left(table):
    ann, bo, cy, _ = await table.start("Ann", "Bo", "Cy", "Di")
    for number, page in enumerate([ann, bo], 1):
        await page.has_hand(number)
        page.type(RIGHT)
        await table.end_the_break()
    await finish(ann, bo)
    await cy.shows(points={"Ann": 10, "Cy": 0, "Di": 0})


@pytest.mark.parametrize("when", ["at her result", "after the game"])
@at_a_table(race=9)
async def test_a_name_that_was_given_up_can_be_removed_from_the_headline_too(table, when):
    host, (rude, bo) = await table.host(), await table.start("Rude", "Bo")
    bo.tap(0, "+", 1)
    await bo.is_current()
    rude.type(RIGHT)
    await bo.shows(text="Rude takes")
    await finish(rude)
    rude.send("hand_over")
    rude.send("join", name="Sweet")
    if when == "after the game":
        await finish(bo)
    await host.shows(former=["Rude"])
    host.order("remove", "rude")
    await host.shows(former=[], points={"Bo": 0})
    await bo.is_current()
    assert "Rude" not in bo.heard[-1] + host.heard[-1]
    assert Store().players() == ["Bo"]
    assert rude["name"] == "Sweet"


@at_a_table()
async def test_a_name_can_change_its_letter_case(table):
    ann = await table.join("ann")
    ann.send("rename")
    ann.send("join", name="Ann")
    await again(ann, game=1)
    assert (ann["name"], ann.points) == ("Ann", {"Ann": 0})


@at_a_table()
async def test_a_name_can_be_changed_at_a_full_table(table, monkeypatch):
    monkeypatch.setattr("points24.web.lobby.roster.MAX_SEATS", 2)
    ann, _ = await table.join("Ann"), await table.join("Bo")
    assert "full" in (await table.join("Cy"))["problem"]
    ann.send("rename")
    ann.send("join", name="Anna")
    await ann.shows(phase="lobby", name="Anna")
