"""The scripts as processes, on a pipe and on a pseudo-terminal."""

import io
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from functools import partial

import pexpect
import pytest
from games import GRADE24, PATIENCE, V1, V2, run_python
from rich.cells import cell_len
from scripted_server import hang

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix terminals and signals")

ESCAPES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
COLOUR = re.compile(r"\x1b\[(?:\d+;)*[39][0-8][;m]")


@contextmanager
def terminal(*arguments, columns=80, **variables):
    env = os.environ | {"TERM": "xterm"} | variables
    settings = {"encoding": "utf-8", "dimensions": (24, columns), "timeout": PATIENCE}
    hear_hang_ups = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)  # even if the tests run under nohup
    game = pexpect.spawn(sys.executable, list(arguments), env=env, preexec_fn=hear_hang_ups, **settings)
    game.logfile_read = game.screen = io.StringIO()
    with game:
        yield game


def finish(game):
    game.expect(pexpect.EOF)
    game.close()
    assert "Traceback" not in game.screen.getvalue()
    return game.exitstatus


def test_a_piped_game_is_quiet_and_tidy(home, tmp_path):
    (home / ".metagpt/config2.yaml").write_text("llm: [broken")
    (work := tmp_path / "work").mkdir()
    typed = b"\xef\xbb\xbf1*2*3*4\r\n\xff\xfe\n" + b"1" * 3_000_000 + b"\nhelp"
    done = run_python(
        V1, "--cards", "1 2 3 4", "--trace", typed=typed, cwd=work, env=os.environ | {"TMPDIR": str(work)}
    )
    assert (done.returncode, done.stderr, list(work.iterdir())) == (0, "", [])
    assert done.stdout.actions.count("WrongExpression") == 1
    assert "500 characters" in done.stdout
    assert "Solved 1, helped 1" in done.stdout
    assert "\x1b" not in done.stdout


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_an_ascii_pipe(lang):
    done = run_python(V1, "--lang", lang, typed="１×好\n退出\n", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (0, "")
    assert "marked character" in done.stdout
    assert done.stdout.isascii()


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ([V1, "--help"], 0),
        ([V2, "--sede", "1"], 2),
        (["-c", "from points24.cli.calc24 import main; main()", "3", "3", "8", "8"], 0),
        ([V1, "--stats"], 0),
        ([GRADE24, "--help"], 0),
        (["-c", "from points24 import check, difficulty"], 0),
    ],
)
def test_quick_answers_load_no_metagpt(arguments, status):
    done = run_python("-X", "importtime", *arguments)
    assert done.returncode == status
    assert "points24" in done.stderr
    assert not re.search(r"\| +metagpt", done.stderr)


def test_a_bug_exits_1_with_its_cause():
    sabotage = (
        "import points24.rules.dealer as d, play_24_points_game_v1 as v1; d.Dealer.deal = lambda _: 1 / 0; v1.main()"
    )
    done = run_python("-c", sabotage)
    assert done.returncode == 1
    assert "ZeroDivisionError" in done.stderr


@pytest.mark.parametrize("ending", ["interrupt", "reader leaves"])
def test_a_pipe_that_stays_open(ending):
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, V1], stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0) as game:
        seen = b""
        while b"David>" not in seen:
            seen += game.stdout.read(1) or pytest.fail(game.stderr.read().decode())
        if ending == "interrupt":
            game.send_signal(signal.SIGINT)
            assert b"Thanks for playing" in game.stdout.read()
        else:
            game.stdout.close()
            game.stdin.write(b"help\n")
        assert (game.wait(PATIENCE), game.stderr.read()) == (130 if ending == "interrupt" else 0, b"")


@pytest.mark.parametrize("term", ["xterm", "dumb"])
@pytest.mark.parametrize(("key", "status"), [("c", 130), ("d", 0)])
def test_one_ctrl_c_or_ctrl_d_ends_the_game(term, key, status):
    with terminal(V1, TERM=term) as game:
        game.expect("David>")
        game.sendcontrol(key)
        assert finish(game) == status
    assert "Thanks for playing" in game.screen.getvalue()
    assert ("\x1b" in game.screen.getvalue()) == (term == "xterm")


def test_editing_history_and_completion():
    with terminal(V1, "--cards", "1 2 3 4; 1 2 3 4; 3 3 8 8") as game:
        for keys, answer in [("1×2×好\x7f4\x1b[D3＊\r", "Correct"), ("\x1b[A\r", "streak 2"), ("hi\t", "nt")]:
            game.expect("David>")
            game.send(keys)
            game.expect(answer)
        game.send("\r")
        game.expect("last step")
        game.expect("David>")
        game.sendline("exit")
        assert finish(game) == 0
    assert "╭─────╮" in game.screen.getvalue()
    assert COLOUR.search(game.screen.getvalue())


@pytest.mark.parametrize(("lang", "encoding"), [("en", "ascii"), ("zh", "utf-8")])
def test_a_narrow_terminal_without_colour(lang, encoding):
    arguments = ["--lang", lang, "--size", "6", "--seed", "1", "--save", "false"]
    with terminal(V1, *arguments, columns=40, NO_COLOR="1", PYTHONIOENCODING=encoding) as game:
        game.expect("David>")
        game.send("?\rhelp\rexit\r")
        assert finish(game) == 0
    screen = game.screen.getvalue()
    assert not COLOUR.search(screen)
    assert screen.isascii() == (encoding == "ascii")
    assert "Gauss:" in screen
    assert max(map(cell_len, ESCAPES.sub("", screen).splitlines())) <= 40


def test_ctrl_c_while_a_model_thinks(server):
    server.script("qwen2.5", hang)
    with terminal(V2, "--base_url", server.url) as game:
        game.expect("qwen2.5 is thinking")
        game.sendcontrol("c")
        assert finish(game) == 130
    assert "Unclosed" not in game.screen.getvalue()


def test_version_2_is_quiet_through_faults(server, home):
    server.script("qwen2.5", hang)
    done = run_python(V2, "--base_url", server.url, "--timeout", "0.5", typed="help\ndeal\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert "helped 1, skipped 1" in done.stdout
    (home / ".metagpt/config2.yaml").write_text("llm:\n  timeout: soon\n")
    done = run_python(V2, "--base_url", server.url)
    assert done.returncode == 2
    assert "config2.yaml, line 2: timeout takes" in done.stderr


@pytest.mark.parametrize("number", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_ends_the_game_with_a_summary(number, tmp_path):
    import termios

    (scratch := tmp_path / "scratch").mkdir()
    with terminal(V1, TMPDIR=str(scratch), METAGPT_PROJECT_ROOT=str(scratch)) as game:
        game.expect("David>")
        game.send("1+")
        game.expect_exact("1+")
        assert not termios.tcgetattr(game.child_fd)[3] & termios.ICANON
        game.kill(getattr(signal, number))
        game.expect("Thanks for playing")
        assert termios.tcgetattr(game.child_fd)[3] & termios.ICANON
        assert finish(game) == 128 + getattr(signal, number)
    assert list(scratch.iterdir()) == []


def test_a_closed_terminal(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    with terminal(V1, TMPDIR=str(scratch), METAGPT_PROJECT_ROOT=str(scratch)) as game:
        game.expect("David>")
        game.ptyproc.fileobj.close()
        assert game.wait() == 128 + signal.SIGHUP
    assert list(scratch.iterdir()) == []


INTERRUPTING = """
import os, runpy, signal, sys
class Interrupter:
    def find_spec(self, name, *rest):
        if name == {module!r}:
            os.kill(os.getpid(), signal.SIGINT)
sys.meta_path.insert(0, Interrupter())
sys.argv = {arguments!r}
{start}
"""


@pytest.mark.parametrize(
    "module", ["asyncio", "fire", "pydantic_core", "metagpt.team", "game_player", "calc_24_points"]
)
def test_ctrl_c_during_start_up(module, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    program = INTERRUPTING.format(
        module=module, arguments=[V1], start="runpy.run_path(sys.argv[0], run_name='__main__')"
    )
    done = run_python("-c", program, env=os.environ | {"TMPDIR": str(scratch)}, cwd=scratch)
    assert (done.returncode, done.stderr, list(scratch.iterdir())) == (130, "", [])


def test_ctrl_c_in_calc24():
    start = "from points24.cli.calc24 import main; main()"
    done = run_python("-c", INTERRUPTING.format(module="fire", arguments=["calc24", "3", "8"], start=start))
    assert (done.returncode, done.stderr) == (130, "")


def test_importing_the_game_leaves_a_programs_signals_alone():
    program = "from signal import *; own = getsignal(2); import play_24_points_game_v1; assert getsignal(2) is own"
    assert run_python("-c", program).returncode == 0


@pytest.mark.parametrize("command", [f'"{V1}"', f'"{V1}" --help', '-c "from points24.cli.calc24 import *; main()" 3 8'])
@pytest.mark.parametrize(("redirection", "cause"), [(">&-", "it is closed"), (">/dev/full", "no space left")])
def test_output_that_cannot_be_written(command, redirection, cause):
    if "full" in redirection and not os.path.exists("/dev/full"):
        pytest.skip("needs /dev/full")
    done = subprocess.run(
        f'"{sys.executable}" {command} {redirection} </dev/null', shell=True, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1
    assert cause in done.stderr


@pytest.mark.parametrize("encoding", ["cp1252", "gbk"])
def test_a_windows_pipe(encoding):
    """As there, fire's colorama has put a wrapper around the stream."""
    program = """
import sys
class Wrapper:
    def __init__(self, stream): self.stream = stream
    def __getattr__(self, name): return getattr(self.stream, name)
sys.stdout, sys.stderr = Wrapper(sys.stdout), Wrapper(sys.stderr)
import play_24_points_game_v1 as v1
v1.main(cards="3 3 8 8", lang="zh", name="小明😀")
v1.main(stats=True, name="小明😀")
"""
    env = os.environ | {"PYTHONIOENCODING": encoding}
    typed = "提示\n8/(3−8/3)\n".encode()
    done = subprocess.run([sys.executable, "-c", program], input=typed, env=env, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert ("得 7 分" if encoding == "gbk" else "+7 points") in done.stdout.decode(encoding)


def test_a_variable_with_the_name_of_a_setting():
    done = run_python(V1, env=os.environ | {"browser": "firefox", "search": "x"})
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("term", ["xterm", "dumb"])
@pytest.mark.parametrize("players", [[], ["--players", "Ann,David"]])
def test_a_half_typed_line_is_dropped_when_gauss_wins(term, players):
    with terminal(V1, "--race", "0.3", "--cards", "1 2 3 4; 3 3 8 8", "--trace", *players, TERM=term) as game:
        game.expect("(Ann|David)>")
        game.send("1*2*")
        game.expect("got there first")
        game.expect("David>")
        game.send("8/(3-8/3)\r")
        game.expect_exact("David 1, Gauss 1")
        game.sendline("exit")
        assert finish(game) == 0
    assert "WrongExpression" not in game.screen.getvalue()
    assert bool(re.search(r"  Gauss: \d", ESCAPES.sub("", game.screen.getvalue()))) == (term == "xterm")


def test_a_sprint_shows_its_time_left_beside_the_prompt():
    with terminal(V1, "--minutes", "2") as game:
        game.expect(r"(2:00|1:5\d) lef")  # the last column is written by itself
        game.sendline("exit")
        assert finish(game) == 0


def test_a_race_and_a_sprint_on_a_pipe_that_stays_open():
    pipe, arguments = subprocess.PIPE, ["--race", "0.2", "--cards", "1 2 3 4; 3 3 8 8; 3 3 7 7", "--minutes", "0.12"]
    with subprocess.Popen([sys.executable, V1, *arguments], stdin=pipe, stdout=pipe, bufsize=0) as game:
        game.stdin.write(b"1*2*")
        while b"Hand 2" not in (game.stdout.readline() or pytest.fail("it ended early")):
            pass
        game.stdin.write(b"3*4\n8/(3-8/3)\n")
        shown = game.stdout.read().decode()
    assert "for the last hand" in shown
    assert "+10 points" in shown
    assert "Time is up" in shown
    assert game.returncode == 0


def test_progress_is_saved_at_a_terminal(home):
    for first in (True, False):
        with terminal(V1, "--cards", "1 2 3 4", "--hands", "1") as game:
            game.expect("David>")
            game.sendline("1*2*3*4")
            assert finish(game) == 0
        assert ("progress is saved in" in game.screen.getvalue()) == first
    assert "David\nSolved 2 of 2 hands" in run_python(V1, "--stats").stdout


def test_a_signal_that_another_thread_catches_ends_the_game():
    program = """
import signal, threading, time, play_24_points_game_v1 as v1
def interrupt():
    while threading.active_count() < 3:  # until the keyboard is being read
        time.sleep(0.01)
    time.sleep(0.2)
    signal.pthread_kill(threading.get_ident(), signal.SIGINT)
threading.Thread(target=interrupt, daemon=True).start()
v1.main()
"""
    with subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        assert game.wait(PATIENCE) == 130
