"""The base of every Action of ours that asks a model."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, ClassVar

from metagpt.config2 import Config
from pydantic import Field

from points24.llm.budget import Budget, OutOfMoney, current_budget
from points24.llm.clients.chat import Chat, Json
from points24.llm.clients.providers import provider_for
from points24.llm.clients.services import model_name_of
from points24.llm.faults import ModelFault
from points24.llm.outages import Outages
from points24.llm.settings import load_models
from points24.rules.options import ModelOptions
from points24.rules.phrase import Phrase
from points24.rules.play.payloads import Line, Narration, Style, Thinking
from points24.runtime.role import TableAction, TableRole
from points24.startup.model_requests import spending
from points24.terminal.console import Console, shared_console


class ModelAction(TableAction):
    """An Action that asks the model of `config`. `stand_in` names another, for as long as that one is not installed."""

    JOB: ClassVar[str] = "deal"  # whose settings it takes if it is given none
    NEEDS_THOUGHT: ClassVar[bool] = True  # if not, a reasoning model thinks only when the settings say so
    VOICE: ClassVar[list[str]] = ["console", "outages", "narrate", "speaker", "is_a_spoiler", "fault_note", "patient"]

    console: Console = Field(default_factory=shared_console, exclude=True)  # for its clock
    outages: Outages = Field(default_factory=Outages, exclude=True)
    narrate: Callable[[Narration], None] = Field(default=lambda narration: None, exclude=True)
    speaker: str = ""
    is_a_spoiler: bool = False  # in a race, what it says would give the solution away
    is_waited_for: bool = True  # so the screens show that it is thinking
    fault_note: str = "by_rule"  # the text that tells of a fault
    patient: bool = False  # asks a model however often it has failed, and waits out its rate limit

    def __init__(self, config: Config | None = None, stand_in: Config | None = None, **kwargs: Any) -> None:
        config = config or getattr(load_models(ModelOptions()), self.JOB).config
        super().__init__(config=config, private_llm=kwargs.pop("llm", None) or provider_for(config.llm), **kwargs)
        self._answering: Chat = self.llm
        self._stand_in = None
        if not self.NEEDS_THOUGHT and getattr(config.llm, "think", None) is None:
            self.llm.think = False
        if stand_in and (stand_in.llm.model, stand_in.llm.base_url) != (config.llm.model, config.llm.base_url):
            self._stand_in = provider_for(stand_in.llm.model_copy(update={"temperature": config.llm.temperature}))

    @property
    def model_name(self) -> str:
        return model_name_of(self._answering.config)

    def work_for(self, role: TableRole) -> None:
        """Speak in this role's name. The team's Actions share their outages, so that a fault is told once."""
        self.speaker, self.narrate = role.name, role.narrate
        others = [action for member in role.team for action in member.actions if isinstance(action, ModelAction)]
        self.outages = others[0].outages if others else self.outages

    def say(self, key: str, /, **facts: Any) -> None:
        """Say a line of the catalogue in the role's name, with the model's name among its facts."""
        self.add(Phrase(key, model=self.model_name, **facts), "speech")

    def add(self, words: Phrase | str, style: Style = "more") -> None:
        self.narrate(Line(words=words, style=style, speaker=self.speaker, is_a_spoiler=self.is_a_spoiler))

    async def _aask(self, prompt: str, system_msgs: list[str] | None = None, schema: Json | None = None) -> str:
        """Ask the model. Raises ModelFault, which the player is told of once for as long as it lasts."""
        missing: ModelFault | None = None
        llm = self.llm
        while True:
            # Without a system prompt of ours, the one in the model's own Modelfile applies.
            llm.schema, llm.use_system_prompt, llm.patient = schema, bool(system_msgs), self.patient
            try:
                is_shown = self.is_waited_for and not self.is_a_spoiler
                with self._telling_of_faults(llm), self.shown_thinking() if is_shown else nullcontext():
                    reply: str = await llm.aask(prompt, system_msgs)
            except ModelFault as fault:
                if not self._is_handed_on(fault, llm):
                    raise
                missing, llm = fault, self._stand_in
            else:
                if missing and missing.is_new:
                    self.add(Phrase("stand_in", model=self.model_name), "warning")
                return reply

    def _is_handed_on(self, fault: ModelFault, llm: Chat) -> bool:
        return fault.model_is_missing and self._stand_in is not None and llm is self.llm

    @contextmanager
    def _telling_of_faults(self, llm: Chat) -> Iterator[None]:
        costs, started = self.context.cost_manager, self.console.clock.now()
        self._answering, llm.cost_manager = llm, costs
        if not self.patient and (fault := self.outages.resting(llm.config, started)):
            fault.is_stale = True
            raise fault.with_traceback(None)
        try:
            with spending(current_budget.get() or Budget(costs)):  # a plain Team has none
                yield
        except OutOfMoney:
            raise ModelFault("fault_budget", llm.config) from None
        except ModelFault as fault:
            fault.is_new = self.outages.failed(llm.config, fault, started, self.console.clock.now())
            if fault.is_new:
                self.add(Phrase("fault" if self._is_handed_on(fault, llm) else self.fault_note, fault=fault), "warning")
                for command in fault.commands:
                    self.add(command, "plain")
            raise
        finally:
            self._tell_if_it_thought_anyway(llm)
        if self.outages.answered(llm.config):
            self.add(Phrase("recovered", model=self.model_name), "warning")

    def _tell_if_it_thought_anyway(self, llm: Chat) -> None:
        was_told_not_to = getattr(llm.config, "think", None) is False
        if was_told_not_to and llm.last_reply.shows_thinking and self.model_name not in self.outages.thinkers:
            self.outages.thinkers.add(self.model_name)
            self.add(Phrase("thinks_anyway", model=self.model_name), "warning")

    @contextmanager
    def shown_thinking(self) -> Iterator[None]:
        """Show on the screens that the model is thinking."""
        self.narrate(Thinking(model=self.model_name))
        try:
            yield
        finally:
            self.narrate(Thinking())


def numbers_schema(key: str, highest: int, fewest: int, most: int) -> Json:
    """Make a JSON schema that holds a model to a list.

    It is bounded, as a small model would ramble to the token cap.
    """
    number = {"type": "integer", "minimum": 1, "maximum": highest}
    numbers = {"type": "array", "items": number, "minItems": fewest, "maxItems": most}
    return {"type": "object", "properties": {key: numbers}, "required": [key]}
