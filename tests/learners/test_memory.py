"""The quick memory of a learner's role holds what MetaGPT's own would."""

import pytest
from metagpt.memory import Memory
from metagpt.schema import Message

from points24.runtime.memory import QuickMemory


@pytest.mark.parametrize("ignore_id, kept", [(False, ["hello", "hello", "bye"]), (True, ["hello", "bye"])])
@pytest.mark.parametrize("kind", [Memory, QuickMemory])
def test_a_message_that_is_added_twice_is_kept_once(kind, ignore_id, kept):
    memory, hello = kind(ignore_id=ignore_id), Message("hello")
    memory.add_batch([hello, hello, Message("hello"), Message("bye")])
    assert [message.content for message in memory.get()] == kept
    assert [message.content for message in memory.get_by_action(hello.cause_by)] == kept
