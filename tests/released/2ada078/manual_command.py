from points24 import prepare_metagpt

prepare_metagpt()
import asyncio
from all_actions import Event
from game_player import GamePlayer
from play_24_points_game_v1 import Options, play
from points24.runtime.participant import Participant


class AskHowHard(Event): ...


class TellHowHard(Event): ...


class CuriousPlayer(GamePlayer):
    def move(self, typed, hand):
        if typed == "how hard":
            self.tell(AskHowHard, typed)
        else:
            super().move(typed, hand)


class Expert(Participant):
    async def _act(self):
        self.tell(TellHowHard, f"Most people need {self.table.hand.usual_seconds:.0f} s.")


ann = CuriousPlayer(name="Ann")
ann._watch([*ann.rc.watch, TellHowHard])  # the reply calls her back to the prompt
eve = Expert(name="Eve", watch=[AskHowHard])
asyncio.run(play(Options(cards="1 2 3 4"), hire=[ann, eve], people=[]))
