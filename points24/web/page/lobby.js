// Before a game: giving a name, and getting ready.

import { picture } from "./cards.js";
import { byId, fill, inputById, make, onSubmit, write } from "./dom.js";
import { recall } from "./memory.js";
import { nameAndTag, sentence } from "./parts.js";
import { word } from "./words.js";

/** @typedef {import("./types.js").State} State */

/** @param {import("./types.js").Send} send */
export function setUpLobby(send) {
  const fan = [..."SHCD"].map((suit, index) => ({ value: String(index + 1), rank: "A234"[index], suit }));
  byId("fan").append(...fan.map(picture));
  inputById("name").value = recall("localStorage", "name");
  onSubmit("join-form", () => {
    send({ type: "join", name: inputById("name").value.slice(0, 200), earlier: recall("localStorage", "seat") });
  });
  byId("ready").onclick = () => send({ type: "ready" });
  byId("rename").onclick = () => send({ type: "rename" });
}

/** @param {State} state */
export function drawJoin(state) {
  write("join-problem", state.problem);
}

/** @param {State} state */
export function drawLobby(state) {
  write("hello", word("hello", state));
  fill(byId("about"), state.about, () => state.about.map((text) => make("p", "", ...sentence(text))));
  byId("ready").hidden = state.ready;
  byId("rename").hidden = state.playing;
  write("waiting", waitingFor(state));
  fill(byId("people"), [state.people, state.name], () =>
    state.people.map((person) => make("li", person.name === state.name ? "own" : "", ...nameAndTag(person))),
  );
}

/** @param {State} state */
function waitingFor(state) {
  if (state.playing) return word(state.ready ? "wait_for_seat" : "game_on");
  if (!state.ready) return "";
  return word(state.hostStarts ? "wait_for_host" : "wait_for_all");
}
