// Drawing a card, or the result of a step.

import { make } from "./dom.js";

/** @type {Record<string, string>} */
const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const MARGIN = { across: 16, down: 12, steps: 16 }; // pixels of felt; the last is for one line of steps
const AS_TEXT = "\uFE0E"; // or a phone draws the suit as an emoji

/**
 * @param {HTMLElement} card
 * @param {import("./types.js").Tile | null} tile  null leaves an empty place
 */
export function paint(card, tile) {
  card.className = "card";
  card.replaceChildren();
  if (!tile) {
    card.classList.add("gone");
    return card;
  }
  card.setAttribute("aria-label", tile.value);
  card.classList.toggle("red", tile.suit === "H" || tile.suit === "D");
  card.classList.toggle("made", !tile.suit);
  card.append(number(tile.value));
  card.dataset.corner = tile.suit && `${tile.rank}\n${SUITS[tile.suit]}${AS_TEXT}`;
  return card;
}

/**
 * A card that cannot be tapped.
 * @param {import("./types.js").Tile | null} tile
 */
export function picture(tile) {
  const card = make("span", "");
  card.setAttribute("role", "img");
  return paint(card, tile);
}

/**
 * Make the cards as large as their felt allows, in one row or in two.
 * @param {HTMLElement} group
 */
export function fit(group) {
  const felt = /** @type {HTMLElement} */ (group.parentElement);
  const count = group.children.length || 1;
  const steps = Math.max(MARGIN.steps, felt.querySelector("ol")?.offsetHeight ?? 0);
  const room = felt.clientHeight - MARGIN.down - steps;
  /** @param {number} across */
  const heightWith = (across) => {
    const down = Math.ceil(count / across);
    return Math.min(room / down / 1.07, (felt.clientWidth - MARGIN.across) / across / 0.86);
  };
  const half = Math.ceil(count / 2);
  const across = count > 3 && heightWith(half) > heightWith(count) ? half : count;
  group.style.setProperty("--steps", `${steps}px`);
  group.style.setProperty("--across", String(across));
  group.style.setProperty("--card", `${Math.max(0, heightWith(across))}px`);
}

/** @param {HTMLElement} group */
export function keepFitting(group) {
  new ResizeObserver(() => fit(group)).observe(/** @type {HTMLElement} */ (group.parentElement));
}

/** @param {string} value  such as 24, -3 or 8/3 */
function number(value) {
  const sign = value.startsWith("-") ? "−" : "";
  const [top, bottom] = value.replace("-", "").split("/");
  const width = sign.length + Math.max(top.length, bottom?.length ?? 0);
  const digits = bottom ? make("span", "fraction", top, make("span", "bar", "/"), bottom) : top;
  return make("span", `value width-${Math.min(width, 5)}`, sign, digits);
}
