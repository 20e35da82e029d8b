"""The mistakes that we can name. To add one, add a row here, and its text to both catalogues.

A row's proof must hold only when the mistake was made: no advice is better than wrong advice.
"""

from typing import Literal, NamedTuple

from points24.explaining import proofs_in_errors as errors
from points24.explaining import proofs_in_runs as runs
from points24.explaining.case import Case, Proof
from points24.explaining.hiding_keys import hide_keys
from points24.explaining.own_code import Line
from points24.rules.phrase import Phrase

# "last" is after any run, even one that ends as `ends_on` says; "ending" is after one that ends in another way.
Moment = Literal["start", "error", "ending", "last"]
MOST_ADVICE = 3

CAUSES: list[tuple[Moment, str, Proof]] = [
    # The classes and their fields
    ("error", "cause_no_annotation", errors.field_without_a_type),
    ("error", "cause_positional", errors.saying(r"^BaseModel\.__init__\(\) takes 1 positional argument")),
    ("error", "cause_no_super", errors.no_super_init),
    ("error", "cause_no_kwargs", errors.action_takes_no_context),
    ("error", "cause_renamed", errors.older_name),
    # Hiring
    ("error", "cause_class_hired", errors.class_hired),
    ("error", "cause_class_in_actions", errors.class_in_actions),
    ("error", "cause_no_list", errors.one_thing_for_a_list),
    ("error", "cause_no_brackets", errors.saying(r"\.(?P<method>hire|set_actions|_watch)\(\) takes 2 positional")),
    ("start", "cause_displaced", runs.displaced),
    ("ending", "cause_nobody_hired", runs.nobody_hired),
    ("ending", "cause_never_started", runs.never_started),
    ("error", "cause_in_a_loop", errors.saying(r"^asyncio\.run\(\) cannot be called from a running event loop")),
    # Who hears what
    ("ending", "cause_no_list", runs.one_thing_watched),
    ("ending", "cause_not_watchable", runs.watches_what_is_no_cause),
    ("ending", "cause_no_cause_by", runs.no_cause_by),
    ("ending", "cause_wrong_cause_by", runs.cause_by_is_no_action),
    ("ending", "cause_one_cause_by", runs.actions_with_one_cause_by),
    ("ending", "cause_not_the_last", runs.watches_an_earlier_action),
    ("ending", "cause_subclass", runs.subclass_sent),
    ("ending", "cause_no_address", runs.wrong_address),
    # Thinking
    ("ending", "cause_think_returns_nothing", runs.think_returns_nothing),
    ("error", "cause_no_todo", errors.think_set_no_action),
    ("error", "cause_no_action", errors.no_action),
    ("error", "cause_no_choice", errors.model_chose_no_action),
    ("error", "cause_several_actions", errors.no_model_to_choose),
    # Acting
    ("error", "cause_not_async", errors.not_async),
    ("error", "cause_no_await", errors.saying(r"""['"]coroutine['"]|(type[= ]|not )coroutine\b|coroutine found""")),
    ("error", "cause_no_run", errors.no_run),
    ("error", "cause_run_arguments", errors.run_cannot_be_called),
    ("error", "cause_run_expects_text", errors.run_expects_text),
    ("error", "cause_not_a_message", errors.not_a_message),
    ("error", "cause_dict_payload", errors.dict_as_payload),
    ("ending", "cause_act_returns_nothing", runs.act_returns_nothing),
    # Models and people
    ("error", "cause_braces", errors.braces_in_a_template),
    ("error", "cause_node_got_prose", errors.node_got_prose),
    ("error", "cause_node_lacks_a_field", errors.node_lacks_a_field),
    ("error", "cause_config_without_llm", errors.config_without_llm),
    ("error", "set_a_model", errors.no_settings),
    ("last", "cause_model_for_a_person", runs.model_answered_for_a_person),
]


class Advice(NamedTuple):
    words: Phrase
    line: Line | None


def advice_on(case: Case, *moments: Moment) -> list[Advice]:
    """Give the advice that this case proves to be right."""
    found = {}
    for moment, key, proof in CAUSES:
        for facts in proof(case) if moment in moments else ():
            line = facts.pop("line", None)
            words = Phrase(key, **facts)
            found[str(words)] = Advice(words, line)  # the same words are said once
    return list(found.values())[:MOST_ADVICE]


def shown(line: Line) -> Phrase:
    return Phrase("own_line", path=line.path, number=line.number, code=hide_keys(line.code)[:200])


def lines_of(advice: list[Advice]) -> list[Phrase]:
    return [phrase for words, line in advice for phrase in ([words, shown(line)] if line else [words])]
