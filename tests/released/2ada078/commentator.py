"""A fourth Role, which watches EndHand and remarks on the play. It takes the options of play24."""

from points24 import prepare_metagpt

prepare_metagpt()

import math
from typing import Any

from metagpt.actions import Action

from all_actions import EndHand
from play_24_points_game_v1 import play
from points24.rules.options import Options
from points24.rules.score import Result
from points24.runtime.launch import launch
from points24.runtime.role import TableRole, caused_by


class Remark(Action):
    async def run(self, result: Result) -> str:
        hand = result.hand
        if result.outcome != "solved":
            return f"Hand {hand.number} got away. On to the next!"
        usual = hand.usual_seconds
        if result.seconds < usual < math.inf:
            return f"{result.winner} takes hand {hand.number}, and faster than the {usual:.0f} s that most need!"
        return f"{result.winner} takes hand {hand.number}. Steady work."


class Commentator(TableRole):
    name: str = "Clara"
    profile: str = "Commentator"

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.set_actions([Remark])
        self._watch([EndHand])

    async def _act(self) -> None:
        for message in self.rc.news:
            if caused_by(message, EndHand):
                self.tell(Remark, await self.take_up(Remark).run(message.instruct_content))


async def main(options: Options) -> None:
    await play(options, hire=[Commentator()])


if __name__ == "__main__":
    launch(Options, main)
