// After a game, or after leaving one: why it ended, its ranking, and the player's own missed hands.

import { picture } from "./cards.js";
import { byId, fill, make, write } from "./dom.js";
import { aboutTheNext, ranking, said, waitingFor } from "./parts.js";
import { word } from "./words.js";

const TOP = 10;

/** @param {import("./types.js").Send} send */
export function setUpEnd(send) {
  byId("again").onclick = () => send({ type: "ready" });
  byId("see-missed").onclick = () => {
    byId("missed-title").scrollIntoView();
    byId("missed-title").focus({ preventScroll: true });
  };
  byId("end-rename").onclick = () => send({ type: "rename" });
  byId("end-hand-over").onclick = () => send({ type: "hand_over" });
}

/** @param {import("./types.js").State} state */
export function drawEnd(state) {
  const isAlone = state.ranking.length < 2;
  write("end-title", isAlone ? word("your_result", state) : word("ranking"));
  write("end-game", state.title);
  write("why", state.why);
  const rows = state.ranking.filter((row, index) => index < TOP || row.name === state.name);
  const others = state.ranking.length - rows.length;
  fill(byId("final"), [rows, others, state.name], () => (isAlone ? [] : ranking(rows, state.name, others)));
  byId("summary").classList.toggle("alone", isAlone);
  fill(byId("summary"), state.lines, () => state.lines.map(said));
  const waiting = state.awaited.includes(state.name) ? word("wait_for_you") : waitingFor(state.awaited);
  write("another-game", state.isOver && state.playing ? word("another_game") : waiting);
  const isBetweenGames = !state.playing && !state.closed;
  fill(byId("end-about"), [state.next, isBetweenGames], () => (isBetweenGames ? aboutTheNext(state.next) : []));
  write("end-problem", state.problem);
  byId("again").hidden = byId("end-hand-over").hidden = state.closed;
  byId("end-rename").hidden = state.closed || !state.mayRename;
  byId("missed-title").hidden = byId("see-missed").hidden = !state.missed.length;
  write("see-missed", word("see_missed", { count: state.missed.length }));
  fill(byId("missed"), state.missed, () =>
    state.missed.map((hand) => make("li", "", ...hand.tiles.map(picture), make("span", "", hand.solution))),
  );
}
