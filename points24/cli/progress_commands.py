"""--stats, --rename and --forget: the commands that play no game, and so load no MetaGPT."""

import sys

from points24.cli.stats import say_who_is_saved, show_stats, show_warnings
from points24.locks import held_alone
from points24.progress.store import Store
from points24.rules.answers.tokens import plain_word
from points24.rules.names import name_key, tidy_name
from points24.rules.options import Options
from points24.rules.phrase import Problem
from points24.texts.wording import Texts

YES = ("y", "yes", "是", "是的", "好", "确定")


def show_or_edit_progress(options: Options, text: Texts) -> None:
    if options.stats:
        show_stats(options, text)
        return
    store, name = Store(options.group), options.names[0]
    in_use = Problem("progress_in_use", path=store.path)
    with held_alone(store.path, in_use):
        hands = store.count(name)
        show_warnings(store, text)
        if not hands:
            if options.forget and store.path.exists():
                store.forget(name)  # an earlier try may have deleted the rows, and failed to clear the free space
            if store.path.exists() or not options.group:
                say_who_is_saved(store, text, sys.stderr)
            raise store.why_unknown(name)
    new = tidy_name(options.rename or "")
    others = store.count(new) if new and name_key(new) != name_key(name) else 0
    plan = "will_forget" if options.forget else "will_merge" if others else "will_rename"
    _ask(text(plan, name=name, hands=hands, new=new, others=others), text)  # with no lock, so a game can start
    with held_alone(store.path, in_use):
        store.prepare()  # it takes in any spare file that such a game has left
        if options.forget:
            hands = store.count(name)
            store.forget(name)
            print(text("has_forgotten", name=name, hands=hands))
        else:
            store.rename(name, new)
            print(text("has_renamed", name=name, new=new, hands=store.count(new)))


def _ask(plan: str, text: Texts) -> None:
    """Ask whether to go on, and exit if not. A script is not asked."""
    if sys.stdin and sys.stdin.isatty():
        print(plan, text("go_on"), end=" ", file=sys.stderr, flush=True)
        if plain_word(sys.stdin.readline()) not in YES:
            print(text("nothing_changed"), file=sys.stderr)
            sys.exit(1)
