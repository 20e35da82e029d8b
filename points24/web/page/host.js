// The host's page: the invitation, the hand, how far the class has got, the final ranking, and the host's buttons.

import { fit, keepFitting, picture } from "./cards.js";
import { buttonsIn, byId, fill, inputById, make, write } from "./dom.js";
import { drawOverview, setUpOverview } from "./overview.js";
import { about, aboutTheNext, drawStatus, inSteps, nameAndTag, place, ranking, said, waitingFor } from "./parts.js";
import { ask } from "./question.js";
import { drawTrace } from "./trace.js";
import { word } from "./words.js";

/** @typedef {import("./types.js").State} State */

const TOP = 8;
const MANY_WAYS = 4; // more are set smaller, and in columns
const RETRY_MS = 2000;

/** @type {import("./types.js").Send} */
let send;
let hand = 0;
let lastOrder = "";

/** @param {import("./types.js").Send} sender */
export function setUpHost(sender) {
  send = sender;
  for (const button of buttonsIn("orders")) button.onclick = () => order(button.value);
  byId("end-the-game").onclick = () => ask(word("ask_end"), word("end"), () => order("end"));
  byId("move-on").onchange = () => order(inputById("move-on").checked ? "move_on" : "wait");
  byId("address").onchange = () => order("address", inputById("address").value);
  setUpOverview(send);
  keepFitting(byId("host-tiles"));
}

/** @param {string} command */
function order(command, name = "") {
  lastOrder = command;
  send({ type: "order", command, name, hand });
}

/** @param {State} state */
export function drawHost(state) {
  hand = state.hand.number;
  const scene = state.playing ? "" : state.final ? "final" : "idle";
  byId("host").className = `${scene} ${state.passing ? "traced" : ""}`;
  write("group", state.group);
  drawInvitation(state);
  drawStage(state);
  drawFinal(state);
  drawOrders(state);
  drawSide(state);
  drawOverview(state.overview);
  byId("trace").hidden = !state.passing;
  drawTrace(state.passing ?? [], state.roles);
}

/** @param {State} state */
function drawInvitation({ link, links }) {
  const code = link.lastIndexOf("/") + 1;
  if (fill(byId("link"), link, () => [link.slice(0, code), make("b", "", link.slice(code))])) {
    const showTheCode = () => byId("qr").setAttribute("src", `qr${links.indexOf(link)}.svg`);
    byId("qr").onerror = () => setTimeout(showTheCode, RETRY_MS);
    showTheCode();
  }
  byId("address").hidden = links.length < 2;
  if (fill(byId("address"), [link, links], () => links.map((other) => new Option(new URL(other).host, other)))) {
    inputById("address").value = link;
  }
}

/** @param {State} state */
function drawStage(state) {
  drawStatus(state, "host-");
  byId("host-status").hidden = byId("host-table").hidden = !state.playing;
  if (fill(byId("host-tiles"), state.tiles, () => state.tiles.map(picture))) fit(byId("host-tiles"));
  byId("host-about").hidden = state.playing;
  fill(byId("host-about"), [state.next, !state.final], () => (state.final ? aboutTheNext(state.next) : about(state.next, true)));

  byId("progress").hidden = !state.hand.on;
  write("done", word("done", state));
  byId("done-bar").setAttribute("max", String(state.seats || 1));
  byId("done-bar").setAttribute("value", String(state.done));
  const lines = [...state.lines, ...state.remarks];
  const waiting = state.thinking || waitingFor(state.awaited);
  fill(byId("host-said"), [lines, waiting], () => [...lines.map(said), waiting]);
  fill(byId("ways"), [state.found, state.solution], () => [
    ...(state.found?.length ? [found(state.found)] : []),
    ...(state.solution ? [inSteps(state.solution)] : []),
  ]);
}

/** @param {{text: string, count: number}[]} ways */
function found(ways) {
  const rows = ways.map((way) => make("li", "", make("b", "count", String(way.count)), way.text));
  return make("div", ways.length > MANY_WAYS ? "found many" : "found", make("h3", "", word("found")), make("ol", "", ...rows));
}

/** @param {State} state */
function drawFinal(state) {
  byId("host-final").hidden = !state.final;
  byId("open-overview").hidden = state.closed || !state.ranking.length;
  if (!state.final) return;
  write("host-why", [state.final.title, state.final.why].filter(Boolean).join(" · "));
  byId("everyone").classList.toggle("many", state.ranking.length > 12);
  fill(byId("everyone"), state.ranking, () =>
    state.ranking.map((row) => make("li", "", place(row), make("span", "name", row.name), make("b", "", `${row.points}`))),
  );
}

/** @param {State} state */
function drawOrders(state) {
  /** @type {Record<string, boolean>} */
  const shown = {
    start: !state.playing,
    next: state.playing && state.showing,
    pause: state.playing && !state.paused,
    resume: state.playing && state.paused,
    skip: state.playing && !state.showing,
    end: state.playing,
  };
  const hadTheFocus = byId("orders").contains(document.activeElement);
  for (const button of buttonsIn("orders")) button.hidden = state.closed || !shown[button.value];
  if (hadTheFocus) keepTheFocus();
  byId("move-on-label").hidden = state.closed || !state.hostStarts || !state.playing;
  inputById("move-on").checked = state.movesOn;
  write("host-problem", state.problem);
}

/** A button goes when it is pressed. Its successor takes the focus, so that the host can lead with the space bar. */
function keepTheFocus() {
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused.matches("#orders :not([hidden])")) return;
  const wanted = lastOrder === "pause" ? "resume" : lastOrder === "resume" ? "pause" : "next";
  const successor = buttonsIn("orders").find((button) => button.value === wanted && !button.hidden);
  (successor ?? byId("orders")).focus();
}

/** @param {State} state */
function drawSide(state) {
  const top = state.ranking.slice(0, TOP);
  const others = state.ranking.length - top.length;
  byId("leaders").hidden = !state.playing || !top.length;
  fill(byId("top"), [top, others], () => ranking(top, "", others));
  write("count", `(${state.people.length})`);
  fill(byId("claims"), state.claims, () => state.claims.map(claim));
  const people = state.people.map((person) => ({ ...person, ready: person.ready && !state.playing }));
  fill(byId("members"), [people, state.former], () => [
    ...(people.length ? people.map(member) : [make("li", "", word("nobody_yet"))]),
    ...state.former.map(formerName),
  ]);
}

/** @param {{name: string, code: number}} asked  another browser asks for this player's seat */
function claim({ name, code }) {
  const button = make("button", "main", word("let_in", { code }));
  button.onclick = () => send({ type: "order", command: "free", name, code });
  return make("li", "", make("span", "name", name), button);
}

/** @param {import("./types.js").Person} person */
function member(person) {
  const row = make("li", "", ...nameAndTag(person));
  if (person.fixed) return row;
  const free = rowButton(word("free"), word("free_who", person), () => order("free", person.name));
  row.append(make("span", "buttons", free, removeButton(person.name)));
  return row;
}

/** @param {string} name  which the ranking has, though nobody goes by it now */
function formerName(name) {
  const tag = make("span", "tag", word("is_left"));
  return make("li", "", make("span", "name", name), tag, make("span", "buttons", removeButton(name)));
}

/** @param {string} name */
function removeButton(name) {
  const remove = () => ask(word("ask_remove", { name }), word("remove"), () => order("remove", name));
  return rowButton(word("remove"), word("remove_who", { name }), remove);
}

/**
 * @param {string} text
 * @param {string} label
 * @param {() => void} act
 */
function rowButton(text, label, act) {
  const button = make("button", "quiet", text);
  button.setAttribute("aria-label", label);
  button.onclick = act;
  return button;
}
