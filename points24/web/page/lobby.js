// Before a game: giving a name, and getting ready.

import { picture } from "./cards.js";
import { byId, fill, inputById, make, onSubmit, write } from "./dom.js";
import { earlierSeats, recall } from "./memory.js";
import { about, nameAndTag, waitingFor } from "./parts.js";
import { word } from "./words.js";

/** @typedef {import("./types.js").State} State */

/** @param {import("./types.js").Send} send */
export function setUpLobby(send) {
  const fan = [..."SHCD"].map((suit, index) => ({ value: String(index + 1), rank: "A234"[index], suit }));
  byId("fan").append(...fan.map(picture));
  inputById("name").value = recall("localStorage", "name");
  inputById("name").onfocus = () => inputById("name").select();
  onSubmit("join-form", () => send({ type: "join", name: inputById("name").value.slice(0, 200), earlier: earlierSeats() }));
  byId("ready").onclick = () => send({ type: "ready" });
  byId("start-now").onclick = () => send({ type: "start_now" });
  byId("rename").onclick = () => send({ type: "rename" });
  byId("hand-over").onclick = () => send({ type: "hand_over" });
  byId("cancel-naming").onclick = () => send({ type: "cancel" });
}

/** @param {State} state */
export function drawJoin(state) {
  const leads = { rename: word("is_renaming", state), hand_over: word("is_handing_over", state) };
  write("join-lead", state.naming ? leads[state.naming] : word("tagline"));
  write("join-button", state.naming === "rename" ? word("rename") : word("join"));
  write("join-problem", state.problem);
  byId("cancel-naming").hidden = !state.naming;
}

/** @param {State} state */
export function drawLobby(state) {
  write("hello", word("hello", state));
  write("saved", state.saved);
  fill(byId("about"), [state.next, state.isNew], () => about(state.next, state.isNew));
  write("lobby-problem", state.problem);
  byId("ready").hidden = state.ready;
  byId("start-now").hidden = !state.ready || state.playing || state.hostStarts;
  byId("rename").hidden = !state.mayRename;
  byId("hand-over").hidden = state.ready && state.playing;
  write("waiting", whatIsAwaited(state));
  fill(byId("people"), [state.people, state.name], () =>
    state.people.map((person) => make("li", person.name === state.name ? "own" : "", ...nameAndTag(person))),
  );
}

/** @param {State} state */
function whatIsAwaited(state) {
  if (state.playing) return state.ready ? word("wait_for_seat") : word("game_on");
  if (!state.ready) return "";
  if (state.hostStarts) return word("wait_for_host");
  return waitingFor(state.awaited);
}
