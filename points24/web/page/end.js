// After a game: the ranking, and the player's own missed hands.

import { picture } from "./cards.js";
import { byId, fill, make } from "./dom.js";
import { ranking, said } from "./parts.js";

const TOP = 10;

/** @param {import("./types.js").Send} send */
export function setUpEnd(send) {
  byId("again").onclick = () => send({ type: "ready" });
}

/** @param {import("./types.js").State} state */
export function drawEnd(state) {
  const rows = state.ranking.filter((row, index) => index < TOP || row.name === state.name);
  fill(byId("final"), [rows, state.name], () => [ranking(rows, state.name)]);
  fill(byId("summary"), state.lines, () => state.lines.map((line) => said({ ...line, speaker: "" })));
  byId("again").hidden = state.closed;
  byId("missed-title").hidden = !state.missed.length;
  fill(byId("missed"), state.missed, () =>
    state.missed.map((hand) => make("li", "", ...hand.tiles.map(picture), make("span", "", hand.solution))),
  );
}
