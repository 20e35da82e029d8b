// A player's screen during a game. It sends what is tapped or typed; the server says what comes of it.

import { paint } from "./cards.js";
import { buttonsIn, byId, fill, inputById, make, onSubmit, write } from "./dom.js";
import { drawStatus, said } from "./parts.js";
import { word } from "./words.js";

/** @typedef {import("./types.js").State} State */

const SHORT_LINES = 4;
const LONG_TEXT = 260; // characters

/** @type {import("./types.js").Send} */
let send;
let hand = 0;
let mayMove = false;
/** @type {number | null} the place of the chosen card */
let first = null;
let sign = "";

/** @param {import("./types.js").Send} sender */
export function setUpPlay(sender) {
  send = sender;
  for (const button of buttonsIn("signs")) button.onclick = () => choose(first, button.value);
  for (const button of buttonsIn("commands")) button.onclick = () => sendLine(button.value);
  byId("leave").onclick = () => sendLine("exit");
  byId("play").addEventListener("click", () => byId("said").classList.remove("long"));
  onSubmit("answer-form", () => {
    const field = inputById("answer");
    if (field.value.trim() && sendLine(field.value)) field.value = "";
  });
}

/** @param {string} text */
function sendLine(text) {
  choose(null, "");
  return send({ type: "line", hand, text });
}

/** @param {number} place */
function tapCard(place) {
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
  const couldMove = mayMove;
  mayMove = state.hand.on && state.standing !== "out" && state.standing !== "solved";
  const isNewHand = state.hand.number !== hand || (mayMove && !couldMove);
  hand = state.hand.number;
  byId("play").classList.toggle("over", !state.hand.on && hand > 0);
  drawStatus(state, "");
  drawTiles(state.tiles);
  drawControls(state);
  drawSaid(state);
  fill(byId("steps"), state.steps, () => state.steps.map((step) => make("li", "", step)));
  fill(byId("standings"), [state.ranking, state.name], () => state.ranking.map((row) => standing(row, state.name)));
  if (isNewHand) beginHand(state);
  else if (first !== null && !(mayMove && state.tiles[first])) choose(null, "");
}

/** @param {State} state */
function beginHand(state) {
  choose(null, "");
  inputById("answer").value = "";
  const values = state.tiles.map((tile) => tile?.value ?? "").join(" ");
  write("dealt", `${word("hand", state.hand)}. ${word("make", state.hand)}: ${values}`);
  // On a phone that would bring up a keyboard, over the cards.
  if (matchMedia("(pointer: fine)").matches) byId("answer").focus();
}

/** @param {State["tiles"]} tiles */
function drawTiles(tiles) {
  const group = byId("tiles");
  group.dataset.count = String(tiles.length);
  fill(group, tiles.length, () => tiles.map(() => make("button", "")));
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
}

/** @param {State} state */
function drawSaid(state) {
  const isWaiting = state.hand.on && !mayMove;
  const lines = isWaiting ? [] : state.lines;
  const gained = state.hand.on ? 0 : state.gained;
  const tip = tipFor(state);
  const changed = fill(byId("said"), [lines, state.said, gained, tip], () => [
    gained ? make("p", "gain", `+${gained}`) : "",
    ...lines.map(said),
    tip ? make("p", isWaiting ? "speech" : "tip", tip) : "",
  ]);
  const text = lines.map((line) => line.text).join("\n");
  const isLong = text.split("\n").length > SHORT_LINES || text.length > LONG_TEXT;
  if (changed) byId("said").classList.toggle("long", mayMove && isLong);
}

/** @param {State} state */
function tipFor(state) {
  if (state.thinking || !state.hand.on) return state.thinking;
  if (!mayMove) return word(state.standing === "solved" ? "you_solved" : "you_are_out");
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
