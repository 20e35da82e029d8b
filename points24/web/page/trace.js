// With --trace: the agents' messages, as arrows between the team's roles. All the people are drawn as one.

import { byId, fill, make } from "./dom.js";
import { word } from "./words.js";

/** @typedef {import("./types.js").Passing} Passing */
/** @typedef {{x: number, y: number}} Point */

const LISTED = 4;
const PEOPLE = "";
const OUTSIDERS = ["Human", "Host"]; // the request that starts a game, and the host's word
const RING = { x: 200, y: 115, across: 138, down: 92 }; // in the units of the drawing's viewBox
const BADGE = { width: 116, height: 38, letters: 9 };
const LANE = 7; // so that the arrows there and back lie side by side

let lastDrawn = 0;

/**
 * @param {Passing[]} messages
 * @param {string[]} roles
 */
export function drawTrace(messages, roles) {
  const places = placesOf([...roles, PEOPLE]);
  fill(byId("agents"), roles, () => [...places].map(([name, place]) => badge(name || word("players"), place)));
  fill(byId("arrows"), messages, () => messages.flatMap((message) => arrows(message, places)));
  fill(byId("passing"), messages, () => messages.slice(-LISTED).reverse().map(entry));
  lastDrawn = messages.length ? messages[messages.length - 1].number : 0;
}

/**
 * Around a ring, with the first at the top.
 * @param {string[]} names
 * @returns {Map<string, Point>}
 */
function placesOf(names) {
  const places = new Map();
  names.forEach((name, index) => {
    const angle = (2 * Math.PI * index) / names.length;
    places.set(name, { x: RING.x + RING.across * Math.sin(angle), y: RING.y - RING.down * Math.cos(angle) });
  });
  return places;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @param {string} name
 * @param {Point} place
 */
function badge(name, { x, y }) {
  const { width, height, letters } = BADGE;
  const label = shape("text", { x, y: y + 8 }, name);
  if (name.length > letters) {
    label.setAttribute("textLength", String(width - 12));
    label.setAttribute("lengthAdjust", "spacingAndGlyphs");
  }
  return shape("g", {}, shape("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: height / 2 }), label);
}

/**
 * @param {Passing} message
 * @param {Map<string, Point>} places
 */
function arrows(message, places) {
  if (OUTSIDERS.includes(message.sender)) return [];
  /** @param {string} name */
  const placeOf = (name) => /** @type {Point} */ (places.get(name) ?? places.get(PEOPLE));
  const start = placeOf(message.sender);
  const ends = [...new Set(message.receivers.map(placeOf))].filter((end) => end !== start);
  const age = message.number > lastDrawn ? "new" : "old";
  return ends.map((end) => shape("path", { d: line(start, end), pathLength: 1, class: age }));
}

/**
 * From the rim of one badge to the rim of the other.
 * @param {Point} start
 * @param {Point} end
 */
function line(start, end) {
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const [dx, dy] = [(end.x - start.x) / length, (end.y - start.y) / length];
  const rim = Math.min(BADGE.width / 2 / Math.abs(dx), BADGE.height / 2 / Math.abs(dy)) + LANE;
  /** @param {number} distance */
  const at = (distance) => `${start.x + dx * distance - dy * LANE} ${start.y + dy * distance + dx * LANE}`;
  return `M${at(rim)}L${at(length - rim)}`;
}

/** @param {Passing} message */
function entry(message) {
  const receivers = message.receivers.join(", ") || word("nobody");
  return make("li", "", `${message.sender} `, make("b", "", message.action), ` → ${receivers}`);
}
