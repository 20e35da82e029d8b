// A player's screen during a game. It sends what is tapped or typed; the server says what comes of it.

import { fit, keepFitting, paint } from "./cards.js";
import { buttonsIn, byId, fill, hasAMouse, inputById, make, onSubmit, write } from "./dom.js";
import { drawStatus, inSteps, said, waitingFor } from "./parts.js";
import { ask } from "./question.js";
import { isResting } from "./taps.js";
import { word } from "./words.js";

/** @typedef {import("./types.js").State} State */

/** @type {import("./types.js").Send} */
let send;
let hand = 0;
let dealt = ""; // which hand of which game is drawn
let dealtCards = "";
let touched = ""; // the last hand in which the table has been told that the player is there
let mayMove = false;
let isWaiting = false; // for the answer to a move
/** @type {number | null} the place of the chosen card */
let first = null;
let sign = "";

/** @param {import("./types.js").Send} sender */
export function setUpPlay(sender) {
  send = sender;
  for (const button of buttonsIn("signs")) button.onclick = () => choose(first, button.value);
  for (const button of buttonsIn("commands")) button.onclick = () => sendLine(button.value);
  byId("leave").onclick = () => ask(word("ask_leave"), word("leave"), () => send({ type: "finish" }));
  byId("next").onclick = byId("go-on").onclick = () => send({ type: "next", hand });
  onSubmit("answer-form", sendAnswer);
  for (const kind of ["pointerdown", "keydown"]) byId("play").addEventListener(kind, reportActivity);
  keepFitting(byId("tiles"));
}

/** Choosing a card or typing is no move yet, but it shows that the player is there. */
function reportActivity() {
  if (touched !== dealt && send({ type: "touch" })) touched = dealt;
}

/** @param {boolean} waiting  whether a move is on its way */
export function showWaiting(waiting) {
  isWaiting = waiting;
  byId("play").classList.toggle("waiting", waiting);
  byId("table").setAttribute("aria-busy", String(waiting));
}

/** An empty line at a result stands for Next, for a player with only a keyboard. */
function sendAnswer() {
  const field = inputById("answer");
  if (!field.value.trim()) {
    if (!byId("next").hidden && !isResting()) byId("next").click();
  } else if (byId("paused").hidden && !byId("play").classList.contains("over") && sendLine(field.value)) {
    field.value = "";
  }
}

/** @param {string} text */
function sendLine(text) {
  choose(null, "");
  return send({ type: "line", hand, text });
}

/** @param {number} place */
function tapCard(place) {
  if (isWaiting) return;
  if (place === first) {
    choose(null, "");
  } else if (first === null || !sign) {
    choose(place, sign);
  } else {
    send({ type: "tap", hand, first, sign, second: place });
    choose(null, "");
  }
}

/**
 * @param {number | null} place
 * @param {string} chosenSign
 */
function choose(place, chosenSign) {
  first = place;
  sign = chosenSign;
  buttonsIn("tiles").forEach((card, index) => card.setAttribute("aria-pressed", String(index === first)));
  for (const button of buttonsIn("signs")) button.setAttribute("aria-pressed", String(button.value === sign));
}

/** @param {State} state */
export function drawPlay(state) {
  mayMove = state.hand.on && !state.paused && state.standing !== "out" && state.standing !== "solved";
  const isNewHand = dealt !== `${state.game} ${state.hand.number}`;
  dealt = `${state.game} ${state.hand.number}`;
  hand = state.hand.number;
  const isOver = !state.hand.on && hand > 0;
  if (isOver && !byId("play").classList.contains("over")) inputById("answer").value = "";
  byId("play").classList.toggle("over", isOver);
  drawStatus(state, "");
  drawTiles(state.tiles);
  drawControls(state);
  if (fill(byId("steps"), state.steps, () => state.steps.map((step) => make("li", "", step)))) fit(byId("tiles"));
  fill(byId("standings"), [state.ranking, state.name], () => state.ranking.map((row) => standing(row, state.name)));
  if (isNewHand) beginHand(state);
  else if (first !== null && !(mayMove && state.tiles[first])) choose(null, "");
  write("dealt", `${word("hand", state.hand)}. ${word("make", state.hand)}: ${dealtCards}`);
  drawSaid(state);
}

/** @param {State} state */
function beginHand(state) {
  choose(null, "");
  inputById("answer").value = "";
  dealtCards = state.tiles.map((tile) => tile?.value ?? "").join(" ");
  if (hasAMouse() && byId("question").hidden) byId("answer").focus();
}

/** @param {State["tiles"]} tiles */
function drawTiles(tiles) {
  const group = byId("tiles");
  if (fill(group, tiles.length, () => tiles.map(() => make("button", "")))) fit(group);
  buttonsIn("tiles").forEach((card, place) => {
    // A tap is lost if what lies under the finger is replaced, so a card that has not changed is left alone.
    const face = JSON.stringify(tiles[place]);
    if (card.dataset.face !== face) paint(card, tiles[place]);
    card.dataset.face = face;
    card.disabled = !mayMove;
    card.onclick = () => tapCard(place);
  });
}

/** @param {State} state */
function drawControls(state) {
  for (const button of [...buttonsIn("signs"), ...buttonsIn("commands")]) {
    button.disabled = !mayMove || (button.value === "undo" && !state.steps.length);
    button.hidden = button.value === "none" && !state.mayBeUnsolvable;
  }
  byId("go-on").hidden = !state.mayGoOn;
  byId("commands").hidden = state.mayGoOn;
  const isUpToThem = state.showing && state.paceSetter === "players" && !state.paused;
  const hadTheFocus = document.activeElement === byId("next");
  byId("next").hidden = !isUpToThem || Boolean(state.hasRead);
  if (hadTheFocus && byId("next").hidden && hasAMouse()) byId("answer").focus();
  if (state.showing && state.paceSetter === "host") write("next-note", word("host_goes_on"));
  else write("next-note", isUpToThem && state.hasRead ? waitingFor(state.awaited) : "");
}

/** @param {State} state */
function drawSaid(state) {
  const isDone = state.hand.on && !mayMove;
  const { lines } = state;
  const tip = tipFor(state);
  const changed = fill(byId("said"), [lines, state.said, state.gained, state.solution, tip], () => [
    state.gained ? make("p", "gain", `+${state.gained}`) : "",
    ...lines.map(said),
    state.solution ? inSteps(state.solution) : "",
    tip ? make("p", isDone ? "speech" : "tip", tip) : "",
  ]);
  if (!changed) return;
  const latest = [...byId("said").querySelectorAll(".speech")].pop();
  byId("said").scrollTop = state.hand.on && latest instanceof HTMLElement ? latest.offsetTop : 0;
  if (state.unreadableAnswer && !inputById("answer").value) inputById("answer").value = state.unreadableAnswer;
}

/** @param {State} state */
function tipFor(state) {
  if (state.thinking || !state.hand.on || state.paused) return state.thinking;
  if (!mayMove) return `${word(state.standing === "solved" ? "you_solved" : "you_are_out")} ${waitingFor(state.awaited)}`;
  return state.lines.length || state.steps.length ? "" : word("how_to");
}

/** @type {Record<string, string>} */
const MARKS = { solved: "✓", out: "✗", away: "…", left: "–" };

/**
 * @param {import("./types.js").Row} row
 * @param {string} own
 */
function standing(row, own) {
  const chip = row.name === own ? make("li", "own", make("span", "tag", `${row.place}.`)) : make("li", "");
  chip.append(make("span", "name", row.name), make("b", "", String(row.points)));
  if (row.state in MARKS) {
    const mark = make("span", `tag ${row.state}`, MARKS[row.state]);
    mark.setAttribute("role", "img");
    mark.setAttribute("aria-label", word(`is_${row.state}`));
    chip.append(mark);
  }
  return chip;
}
