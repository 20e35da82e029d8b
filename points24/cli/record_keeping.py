"""--stats, --rename and --forget: the commands that play no game, and so load no MetaGPT."""

import sys

from points24.cli.stats import say_who_is_saved, show_stats
from points24.locks import held_alone
from points24.progress.store import Store
from points24.rules.answers.tokens import plain_word
from points24.rules.names import name_key, tidy_name
from points24.rules.options import Options
from points24.rules.phrase import Problem
from points24.texts.wording import Texts

YES = ("y", "yes", "是", "是的", "好", "确定")


def show_or_mend(options: Options, text: Texts) -> None:
    if options.stats:
        show_stats(options, text)
        return
    store = Store(options.group)
    with held_alone(store.path, Problem("progress_in_use", path=store.path)):
        _mend(store, options, text)


def _mend(store: Store, options: Options, text: Texts) -> None:
    name = options.names[0]
    hands = store.count(name)
    if spares := store.spares:  # the old name would come back with them
        raise Problem("spare_in_the_way", path=spares[0])
    if not hands:
        if options.forget and store.path.exists():
            store.forget(name)  # an earlier try may have deleted the rows, and failed to clear the free space
        say_who_is_saved(store, text, sys.stderr)
        raise store.why_unknown(name)
    if options.rename is None:
        _ask(text("will_forget", name=name, hands=hands), text)
        store.forget(name)
        print(text("has_forgotten", name=name, hands=hands))
        return
    new = tidy_name(options.rename)
    others = 0 if name_key(new) == name_key(name) else store.count(new)
    _ask(text("will_merge" if others else "will_rename", name=name, hands=hands, new=new, others=others), text)
    store.rename(name, new)
    print(text("has_renamed", name=name, new=new, hands=hands + others))


def _ask(plan: str, text: Texts) -> None:
    """Ask whether to go on, and exit if not. A script is not asked."""
    if sys.stdin and sys.stdin.isatty():
        print(plan, text("go_on"), end=" ", file=sys.stderr, flush=True)
        if plain_word(sys.stdin.readline()) not in YES:
            print(text("nothing_changed"), file=sys.stderr)
            sys.exit(1)
