// The host's page: the invitation, the hand, how far the class has got, and the host's buttons.

import { picture } from "./cards.js";
import { buttonsIn, byId, fill, make, write } from "./dom.js";
import { drawStatus, nameAndTag, ranking, said, sentence } from "./parts.js";
import { drawTrace } from "./trace.js";
import { word } from "./words.js";

/** @typedef {import("./types.js").State} State */

const TOP = 8;

/** @type {import("./types.js").Send} */
let send;
let hand = 0;

/** @param {import("./types.js").Send} sender */
export function setUpHost(sender) {
  send = sender;
  for (const button of buttonsIn("orders")) button.onclick = () => send({ type: "order", command: button.value, hand });
}

/** @param {State} state */
export function drawHost(state) {
  hand = state.hand.number;
  drawInvitation(state.link);
  drawStage(state);
  byId("leaders").hidden = !state.ranking.length;
  fill(byId("top"), state.ranking.slice(0, TOP), () => [ranking(state.ranking.slice(0, TOP), "")]);
  write("count", `(${state.people.length})`);
  const people = state.people.map((person) => ({ ...person, ready: person.ready && !state.playing }));
  fill(byId("members"), people, () => (people.length ? people.map(member) : [make("li", "", word("nobody_yet"))]));
  byId("host").classList.toggle("traced", Boolean(state.passing));
  byId("host").classList.toggle("idle", !state.playing);
  byId("trace").hidden = !state.passing;
  drawTrace(state.passing ?? [], state.roles);
}

/** @param {string} link */
function drawInvitation(link) {
  const code = link.lastIndexOf("/") + 1;
  if (fill(byId("link"), link, () => [link.slice(0, code), make("b", "", link.slice(code))])) {
    byId("qr").setAttribute("src", "qr.svg");
  }
}

/** @param {State} state */
function drawStage(state) {
  drawStatus(state, "host-");
  for (const id of ["host-target", "host-hand", "host-table"]) byId(id).hidden = !state.playing;
  byId("host-tiles").dataset.count = String(state.tiles.length);
  fill(byId("host-tiles"), state.tiles, () => state.tiles.map(picture));
  byId("host-about").hidden = state.playing;
  fill(byId("host-about"), state.about, () => state.about.map((text) => make("p", "", ...sentence(text))));

  byId("progress").hidden = !state.hand.on;
  write("done", word("done", state));
  byId("done-bar").setAttribute("max", String(state.seats || 1));
  byId("done-bar").setAttribute("value", String(state.done));
  const lines = [...state.lines, ...state.remarks];
  fill(byId("host-said"), [lines, state.thinking], () => [...lines.map(said), state.thinking]);

  for (const button of buttonsIn("orders")) {
    button.hidden = state.closed || (button.value === "start") === state.playing;
    button.disabled = button.value === "skip" && !state.hand.on;
  }
  write("host-problem", state.problem);
}

/** @param {import("./types.js").Person} person */
function member(person) {
  const row = make("li", "", ...nameAndTag(person));
  if (!person.fixed) {
    row.append(order("free", word("free"), word("free_who", person), person.name));
    row.append(order("remove", word("remove"), word("remove_who", person), person.name));
  }
  return row;
}

/**
 * @param {string} command
 * @param {string} text
 * @param {string} label
 * @param {string} name
 */
function order(command, text, label, name) {
  const button = make("button", "quiet", text);
  button.setAttribute("aria-label", label);
  button.onclick = () => send({ type: "order", command, name });
  return button;
}
