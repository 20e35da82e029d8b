// With --trace: the agents' messages, as arrows between Peter, the players and Gauss.

import { byId, fill, make } from "./dom.js";
import { word } from "./words.js";

/** @typedef {import("./types.js").Passing} Passing */

const LISTED = 5;

/** @type {Record<string, string>} */
const PATHS = {
  "Peter Gauss": "M84 17H214",
  "Gauss Peter": "M216 30H86",
  "Peter players": "M56 42L124 109",
  "players Peter": "M104 122L28 44",
  "Gauss players": "M244 42L176 109",
  "players Gauss": "M196 122L272 44",
};
const OUTSIDERS = ["Human", "Host"]; // the request that starts a game, and the host's word

let lastDrawn = 0;

/** @param {Passing[]} messages */
export function drawTrace(messages) {
  fill(byId("arrows"), messages, () => messages.flatMap(arrows));
  fill(byId("passing"), messages, () => messages.slice(-LISTED).reverse().map(entry));
  lastDrawn = messages.at(-1)?.number ?? 0;
}

/** @param {string} name */
function corner(name) {
  return name === "Peter" || name === "Gauss" ? name : "players";
}

/** @param {Passing} message */
function arrows(message) {
  const ways = new Set(message.receivers.map((name) => `${corner(message.sender)} ${corner(name)}`));
  const drawable = [...ways].filter((way) => way in PATHS && !OUTSIDERS.includes(message.sender));
  return drawable.map((way) => {
    const arrow = document.createElementNS("http://www.w3.org/2000/svg", "path");
    arrow.setAttribute("d", PATHS[way]);
    arrow.setAttribute("pathLength", "1");
    arrow.classList.toggle("new", message.number > lastDrawn);
    return arrow;
  });
}

/** @param {Passing} message */
function entry(message) {
  const receivers = message.receivers.join(", ") || word("nobody");
  return make("li", "", `${message.sender} `, make("b", "", message.action), ` → ${receivers}`);
}
