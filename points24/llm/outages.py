"""Resting a model that keeps letting the game down, and telling of each fault once."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from metagpt.configs.llm_config import LLMConfig

from points24.llm.clients.services import model_name_of, shown
from points24.llm.faults import NO_CONNECTION, OF_THE_SERVER, ModelFault

LEAST_REST, MOST_REST = 60, 600  # seconds


@dataclass
class _Outage:
    fault: ModelFault
    rest_until: float


class Outages(dict[tuple[str, str], _Outage]):
    """The models that are failing now, by server and name. One that wastes the player's time is left alone a while."""

    def __init__(self) -> None:
        super().__init__()
        self.thinkers: set[str] = set()  # those known to ignore the switch for thinking

    def resting(self, config: LLMConfig, now: float) -> ModelFault | None:
        return next((outage.fault for outage in self._of(config) if now < outage.rest_until), None)

    def failed(self, config: LLMConfig, fault: ModelFault, started: float, now: float) -> bool:
        """Note a fault, and tell whether the player has yet to hear of it."""
        earlier = self.get(_place(config))
        is_new = fault.key not in [outage.fault.key for outage in self._of(config)]
        # Finding no server or no model is quick, and the player may be about to fix it.
        harmless = fault.model_is_missing or (fault.key in ("fault_down", "fault_loading") and now - started < 1)
        wasteful = fault.key in ("fault_timeout", *NO_CONNECTION) or earlier is not None
        rest = min(MOST_REST, max(LEAST_REST, 5 * (now - started))) if wasteful and not harmless else 0
        self[_place(config)] = _Outage(fault, now + rest)
        return is_new

    def answered(self, config: LLMConfig) -> bool:
        """Note that a model has answered, and tell whether that ends an outage."""
        server, model = _place(config)
        on_server = [(place, outage) for place, outage in self.items() if place[0] == server]
        over = [place for place, outage in on_server if place[1] == model or outage.fault.key in NO_CONNECTION]
        for place in over:
            del self[place]
        return bool(over)

    def _of(self, config: LLMConfig) -> list[_Outage]:
        server, model = _place(config)
        on_server = {name: outage for (url, name), outage in self.items() if url == server}
        return [outage for name, outage in on_server.items() if name == model or outage.fault.key in OF_THE_SERVER]


def _place(config: LLMConfig) -> tuple[str, str]:
    return urlsplit(shown(config.base_url)).netloc, model_name_of(config)
