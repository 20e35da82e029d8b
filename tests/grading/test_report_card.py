import json
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from games import GRADE24, PATIENCE, run_script
from scripted_models import ONLY_MULTIPLIES, SOLVER, always_wrong, in_a_block, needs_feedback, perfect
from scripted_server import hang, sends

from calc_24_points import solve
from points24.grading import report_card
from points24.grading.records import Records, Trial
from points24.grading.report_card import ReportCard


def grade(server, *arguments):
    return run_script(GRADE24, "--model", "m", "--base_url", server.url, "--prodigy_calls", "4", *arguments)


def shares(done):
    assert done.returncode == 0, done.stderr
    jobs = json.loads(done.stdout)["jobs"]
    return {job: {name: part["share"] for name, part in result["shares"].items()} for job, result in jobs.items()}


def test_a_perfect_model(server):
    server.script("m", perfect)
    done = grade(server, "--hands", "6", "--json")
    result, jobs = shares(done), json.loads(done.stdout)["jobs"]
    assert result["dealing"] == {"usable": 1, "repeated": 0}
    assert result["judging"] == dict.fromkeys(result["judging"], 0) | {"accuracy": 1}
    assert result["direct"] == result["tree"] == {"solved": 1, "easy": 1, "medium": 1, "hard": 1}
    assert result["random tree"]["solved"] < 1
    assert jobs["direct"]["shares"]["solved"]["interval"] == [0.61, 1]  # Wilson's, for 6 of 6
    assert (jobs["tree"]["calls"], jobs["tree"]["tokens"]) == (12, 12 * 15)
    assert jobs["dealing"]["evenness"]["model"] < jobs["dealing"]["evenness"]["deck"]


def test_fallbacks_count_as_failures(server):
    server.script("m", always_wrong)
    result = shares(grade(server, "--hands", "3", "--json"))
    assert result["dealing"]["usable"] == result["direct"]["solved"] == result["tree"]["solved"] == 0
    assert (result["judging"]["false accepts"], result["judging"]["false rejects"]) == (1, 1)


def test_a_file_of_hands(server, tmp_path):
    server.script("m", needs_feedback)
    (hands := tmp_path / "hands.txt").write_text("\ufeff3 3 8 8\r\n\r\nA,J,Q,K # faces\r\n", "utf-8")
    done = grade(server, "--hands_file", hands)
    assert "2 hands" in done.stdout
    assert " ".join(done.stdout.split()).count("solved within 4 calls 2/2 100% 34%-100%") == 1
    assert " ".join(done.stdout.split()).count("direct first try 0/2 0% 0%-66% 4") == 1  # the last is its calls
    hands.write_text("3 3 8 8\n1 2 3\n")
    done = grade(server, "--hands_file", hands)
    assert done.returncode == 2
    assert "hands.txt, line 2" in done.stderr


@pytest.mark.parametrize("fix", ["ollama serve", "ollama pull m"])
def test_no_model_is_an_error_not_a_score(server, fix):
    if fix == "ollama serve":
        server.stop()
    done = grade(server)
    assert (done.returncode, done.stdout) == (2, "")
    assert fix in done.stderr


def test_ctrl_c_prints_what_is_done(server):
    stuck = threading.Event()
    server.script("m", *[perfect] * 6, lambda handler: stuck.set() or hang(handler))
    command = [sys.executable, GRADE24, "--model", "m", "--base_url", server.url, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as grading:
        assert stuck.wait(PATIENCE)
        grading.send_signal(signal.SIGINT)
        output, errors = grading.communicate(timeout=PATIENCE)
    card = json.loads(output)
    assert grading.returncode == 130
    assert b"Traceback" not in errors
    assert not card["complete"]
    assert card["jobs"]["tree"]["shares"]["solved"]["of"] == 1


def test_a_model_that_is_right_one_time_in_three_is_not_flattered(server):
    server.script("m", *[always_wrong, always_wrong, perfect] * 4)
    shown = " ".join(grade(server, "--hands", "4", "--jobs", "direct").stdout.split())
    assert "direct first try 0/4 0%" in shown
    assert "solved within 4 calls 4/4 100%" in shown


def test_a_capped_trial_is_a_failure_among_all_trials_and_a_spoilt_one_is_not(server):
    server.script("m", *[lambda handler: handler.answer("So", reason="length")] * 4, sends(500), perfect)
    direct = json.loads(grade(server, "--hands", "4", "--jobs", "direct", "--json").stdout)["jobs"]["direct"]
    found = direct["shares"]["solved"], direct["of_all_trials"], direct["first_try"]
    assert [(share["count"], share["of"]) for share in found] == [(2, 2), (2, 3), (2, 3)]


@pytest.mark.parametrize("job", ["tree", report_card.RANDOM_TREE])
@pytest.mark.parametrize("cards, fewest", [([2, 3, 4], 1), ([1, 2, 3, 4], 2), ([1, 1, 2, 3, 4], 3)])
def test_a_trees_first_try_is_one_call_for_each_step_but_the_last(job, cards, fewest):
    trials = [Trial(job, row, cards, verdict="pass", calls=calls) for row, calls in enumerate([fewest, fewest + 1])]
    first_try = report_card._harder_shares(trials)["first_try"]
    assert (first_try["count"], first_try["of"]) == (1, 2)


def test_a_tree_that_never_backs_up_makes_a_first_try(server):
    server.script("m", perfect)
    tree = json.loads(grade(server, "--hands", "3", "--jobs", "tree", "--json").stdout)["jobs"]["tree"]
    assert (tree["calls"], tree["first_try"]["count"]) == (6, 3)


def test_the_temperature_is_set_and_shown(server, tmp_path):
    server.script("m", perfect)
    arguments = "--hands", "1", "--out", tmp_path / "run.jsonl"
    assert "Sampling: temperature 0.3, max_token 2048" in grade(server, *arguments, "--temperature", "0.3").stdout
    assert {request["options"]["temperature"] for request in server.requests} == {0.3}
    assert grade(server, *arguments).returncode == 2
    assert "0 to 2" in grade(server, "--temperature", "-1").stderr


@pytest.mark.parametrize(
    "bad, cause",
    [
        ('{"nums": [1, 2], "target": 24}', "line 2"),
        ('{"nums": [1, 2', "line 2"),
        *((f'{{"nums": [1, 2, 3, 4], "target": {blank}}}', "empty target") for blank in ("null", '"None"', "NaN")),
    ],
)
def test_only_a_bad_row_that_is_asked_for_stops_a_run(server, tmp_path, bad, cause):
    server.script("m", perfect)
    good = '{"nums": [1, 2, 3, 4], "target": 24}'
    (hands := tmp_path / "hands.jsonl").write_text(f"{good}\n{bad}\n{good}\n")
    first, third, whole = (
        grade(server, "--hands_file", hands, "--jobs", "direct", *rows) for rows in (["--hands=1"], ["--rows=3"], [])
    )
    assert (first.returncode, third.returncode, whole.returncode) == (0, 0, 2)
    assert cause in whole.stderr


def test_planning_shows_progress_and_ctrl_c_ends_it(server, tmp_path):
    (hands := tmp_path / "hands.csv").write_text(
        "nums,target\n" + "".join(f"1 2 3 5 7 {11 + row % 89},{9000 + row // 89}\n" for row in range(20_000))
    )
    command = [sys.executable, GRADE24, "--base_url", server.url, "--hands_file", hands, "--jobs", "judging"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as grading:
        assert re.match(r"Planning: \d+ of 20000", grading.stderr.readline())
        grading.send_signal(signal.SIGINT)
        assert grading.wait(PATIENCE) == 130
        assert not server.requests


def test_jobs_rows_and_chinese(server, tmp_path):
    server.script("m", perfect)
    (hands := tmp_path / "24.csv").write_text("Rank,Puzzles\n1,1 1 4 6\n2,1 2 3 4\n3,3 3 8 8\n4,1 5 5 5\n")
    done = grade(server, "--hands_file", hands, "--rows", "2-3", "--jobs", "Direct", "--lang", "zh")
    assert [prompt.split("numbers ")[1][:7] for prompt in server.prompts("m")] == ["1 2 3 4", "3 3 8 8"]
    assert "直接求解" in done.stdout
    assert "2/2" in done.stdout
    assert "solved" not in done.stdout
    assert "within 1-4" in grade(server, "--hands_file", hands, "--rows", "3-5").stderr
    assert "one of dealing" in grade(server, "--jobs", "judging,cooking").stderr


def records(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_a_run_goes_on_where_it_stopped(server, tmp_path):
    arguments = ["--hands", "3", "--jobs", "judging,direct", "--json", "--out", out := tmp_path / "run.jsonl"]
    server.script("m", *[perfect] * 4, sends(500, {"error": "boom"}), sends(401, {"error": "expired"}))
    assert grade(server, *arguments).returncode == 2
    assert [record["verdict"] for record in records(out)] == ["pass"] * 4 + ["error"]
    first = records(out)[0]
    assert (first["version"], first["job"], len(first["cards"]), first["tokens"]) == (2, "judging", 4, 15)
    assert first["prompts"] == server.prompts("m")[:1]
    assert first["replies"] == ["\\boxed{24}"]
    assert first["seconds"] > 0

    out.write_text(out.read_text() + '{"version": 1, "jo')  # as a kill would leave it
    server.script("m", perfect)
    jobs = json.loads(grade(server, *arguments).stdout)["jobs"]
    assert len(server.requests) == 6 + 5
    assert len(records(out)) == 5 + 5
    assert server.prompts("m")[4] == server.prompts("m")[6]
    assert (jobs["judging"]["shares"]["accuracy"]["count"], jobs["judging"]["errors"]) == (6, 0)

    before, refused = out.read_bytes(), grade(server, *arguments, "--seed", "1")
    assert refused.returncode == 2
    assert "other hands and seed" in refused.stderr
    assert out.read_bytes() == before


def stored_trials(name, tmp_path):
    """Open a stored file with the settings of its own first line."""
    (out := tmp_path / "run.jsonl").write_bytes(Path(__file__).with_name(name).read_bytes())
    settings = records(out)[0]["settings"]
    return Records(out, settings, settings["models"]).resume()


def test_stored_records_of_version_1_open(tmp_path):
    trials = stored_trials("records_v1.jsonl", tmp_path)
    jobs = ReportCard(trials=trials).figures()["jobs"]
    assert list(jobs) == ["dealing", "judging", "direct", "tree", "random tree"]
    assert jobs["judging"]["calls"] == 2


@pytest.mark.parametrize(("content", "cause"), [("my notes", "not a record"), ('{"version": 3}\n', "newer version")])
def test_another_file_is_never_written_to(server, tmp_path, content, cause):
    (out := tmp_path / "notes").write_text(content)
    done = grade(server, "--out", out)
    assert done.returncode == 2
    assert cause in done.stderr
    assert out.read_text() == content


def test_parallel_requests(server):
    three_at_once = threading.Barrier(3, timeout=PATIENCE)
    server.script("m", lambda handler: [three_at_once.wait(), perfect(handler)][1])
    done = grade(server, "--hands", "3", "--jobs", "judging", "--parallel", "3", "--json")
    assert shares(done)["judging"]["accuracy"] == 1
    assert json.loads(done.stdout)["jobs"]["judging"]["tokens"] == 6 * 15


def capped(handler):
    handler.answer("and so", reason="length")


@pytest.mark.parametrize("reply", [sends(500, {"error": "boom"}), capped])
def test_a_servers_failure_is_no_score(server, reply):
    server.script("m", reply)
    done = grade(server, "--hands", "1", "--json")
    jobs = json.loads(done.stdout)["jobs"]
    assert done.returncode == 2
    assert "Nothing could be graded" in done.stderr
    for job in ("dealing", "judging", "direct", "tree"):
        assert jobs[job]["shares"] == {}
        assert (jobs[job]["capped"] > 0, jobs[job]["errors"] > 0) == (
            reply is capped,
            reply is not capped,
        )


def test_a_server_that_never_answers_ends_the_run(server):
    server.script("m", hang)
    done = grade(server, "--timeout", "0.5")
    assert done.returncode == 2
    assert "--timeout" in done.stderr
    assert len(server.requests) <= 3


def test_errors_and_capped_replies_are_shown_apart(server):
    server.script("m", sends(500, {"error": "boom"}), capped, perfect)
    done = grade(server, "--hands", "2", "--jobs", "judging")
    table = " ".join(done.stdout.split())
    assert done.returncode == 0
    assert "accuracy 2/2" in table
    assert "errors 1 capped 1" in table


@pytest.mark.skipif(sys.version_info < (3, 11), reason="Monty needs Python 3.11")
def test_the_code_job(server):
    server.script("m", in_a_block(ONLY_MULTIPLIES), in_a_block(SOLVER), in_a_block(ONLY_MULTIPLIES))
    jobs = json.loads(grade(server, "--hands", "2", "--jobs", "code", "--json").stdout)["jobs"]
    assert list(jobs) == ["code"]
    assert (jobs["code"]["shares"]["solved"]["count"], jobs["code"]["calls"]) == (2, 2)


def test_each_row_is_graded_as_its_own_puzzle(server, tmp_path):
    def able(handler):
        if asked := re.search(r"Make (\d+) from the numbers (.*)\.", handler.prompt):
            return f"<answer>{solve(map(int, asked[2].split()), int(asked[1])) or 'NO_SOLUTION'}</answer>"
        return perfect(handler)

    server.script("m", able)
    rows = [([1, 1, 2, 3], 10), ([100, 99, 98], 297), ([25, 50, 75, 100, 3, 6], 952), ([1, 1, 1], 9)]
    (hands := tmp_path / "hands").write_text("\n".join(json.dumps({"nums": nums, "target": to}) for nums, to in rows))
    arguments = ["--hands_file", hands, "--jobs", "dealing,judging,direct", "--json", "--out", out := tmp_path / "out"]
    done = grade(server, *arguments)
    assert shares(done)["direct"] == {"solved": 1, "solvable": 1, "unsolvable": 1}
    assert shares(done)["judging"]["accuracy"] == 1
    assert "dealing" not in shares(done)
    assert "dealing job leaves out 4 hands" in done.stderr
    assert "1 hand with no solution" in done.stderr
    assert (records(out)[0]["version"], records(out)[0]["target"]) == (2, 10)
    asked = len(server.requests)
    assert shares(grade(server, *arguments)) == shares(done)
    assert len(server.requests) == asked
    hands.write_text(hands.read_text().replace(": 10}", ": 9}"))
    assert "other hands" in grade(server, *arguments).stderr


def test_a_run_of_format_1_goes_on(server, tmp_path, home):
    for name in "config2.yaml", "qwen2.5-math.yaml":
        (home / ".metagpt" / name).write_text("llm:\n  max_token: 512\n")
    stored = Path(__file__).with_name("records_v1.jsonl").read_text()
    (out := tmp_path / "run.jsonl").write_text(stored.replace("http://127.0.0.1:38434", server.url))
    server.script("smollm2-1.7b", perfect)
    arguments = ["--model", "smollm2-1.7b", "--base_url", server.url, "--prodigy_calls", "5", "--hands", "15"]
    assert run_script(GRADE24, *arguments, "--out", out).returncode == 0
    assert [record["row"] for record in records(out)] == [row for row in range(1, 16) for _ in range(6)]


def test_stored_records_of_version_2_open(tmp_path):
    trials = stored_trials("records_v2.jsonl", tmp_path)
    assert [(trial.cards, trial.target) for trial in trials] == [([1, 1, 2, 3], 10), ([44, 19, 35], 98)]


def test_an_option_given_twice_is_refused(server):
    for again in ["--model", "b"], ["--prodigy-calls=5"]:
        done = grade(server, *again)
        assert (done.returncode, server.requests) == (2, [])
        assert "is given twice" in done.stderr


def test_the_deck_is_as_even_when_it_is_reckoned_as_when_it_is_dealt(monkeypatch):
    reckoned = report_card._deck_evenness(100)
    monkeypatch.setattr(report_card, "FEW_HANDS", 100)
    dealt = report_card._deck_evenness(100)
    assert reckoned["deck"] == pytest.approx(dealt["deck"], abs=0.005)
    assert reckoned["deck_interval"] == pytest.approx(dealt["deck_interval"], abs=0.01)


def test_a_model_that_is_still_loading_is_waited_for(server, monkeypatch):
    monkeypatch.setattr("points24.llm.faults.LOADING_PAUSE", 0.001)
    server.script("able", *[sends(503, {"error": {"code": 503, "message": "Loading model"}})] * 30, perfect)
    arguments = ["--model", "able", "--base_url", f"{server.url}/v1", "--hands", "2", "--jobs", "direct", "--json"]
    done = run_script(GRADE24, *arguments)
    assert (done.returncode, done.stderr.strip()) == (0, "")
    assert json.loads(done.stdout)["jobs"]["direct"]["shares"]["solved"]["count"] == 2


def refuses_sampling(handler):
    refused = next((name for name in ("temperature", "seed") if name in handler.body), None)
    return (
        handler.begin(400, {"error": {"message": f"Unsupported value: '{refused}'"}}) if refused else perfect(handler)
    )


def test_the_card_and_the_records_state_only_what_was_sent(server, tmp_path, write_settings):
    write_settings(base_url=f"{server.url}/v1", model="m", seed=7, top_p=0.5)
    server.script("m", refuses_sampling)
    arguments = [GRADE24, "--hands", "2", "--jobs", "judging", "--out", out := tmp_path / "run.jsonl"]
    shown = run_script(*arguments, "--temperature", "0.3").stdout
    assert "Sampling: max_token 2048, top_p 0.5\nNot sent (Checking): seed and temperature," in shown
    model = {"model": "m", "url": f"{server.url}/v1"}
    sent = model | {"max_token": 2048, "top_p": 0.5, "dropped": ["seed", "temperature"]}
    for record in records(out):
        assert record["settings"]["models"] == {"deal": model, "check": sent, "solve": model}

    asked, card = len(server.requests), json.loads(run_script(*arguments, "--temperature", "0.3", "--json").stdout)
    assert len(server.requests) == asked
    assert card["sampling"] == {"check": {"max_token": 2048, "top_p": 0.5}}
    assert card["dropped"] == {"check": ["seed", "temperature"]}
    write_settings(base_url=f"{server.url}/v1", model="m", seed=7)
    assert "written with other models" in run_script(*arguments).stderr


def test_the_card_leaves_out_what_a_vendors_client_does_not_send(server):
    server.script("m", perfect)
    done = grade(server, "--api_type", "anthropic", "--think", "true", "--hands", "1", "--jobs", "direct", "--json")
    assert "thinking" not in server.requests[0]
    assert json.loads(done.stdout)["dropped"] == {"solve": ["think"]}


def test_a_second_run_is_refused_while_the_first_writes_to_the_file(server, tmp_path):
    (folder := tmp_path / "runs").mkdir()
    arguments = ["--hands", "1", "--jobs", "direct", "--out", out := folder / "run.jsonl"]
    server.script("m", perfect)
    with Records(out, {}, {}).alone():
        refused = grade(server, *arguments)
    assert (refused.returncode, server.requests) == (2, [])
    assert "Another run of grade24" in refused.stderr
    assert grade(server, *arguments).returncode == 0
    assert list(folder.iterdir()) == [out]
