// What more than one screen draws: what was said, the ranking, a person, the hand's title and its timers.

import { HEARTBEAT_MS } from "./connection.js";
import { byId, fill, make, write } from "./dom.js";
import { isolated, word } from "./words.js";

/** @typedef {import("./types.js").State} State */

const SHORT_SECONDS = 5;
const NAMED = 6; // of those who are waited for
const ARITHMETIC = /([\d(+][\d ()+\-×÷=/]{5,}[\d)÷])/;

/**
 * A sentence in which no expression is broken across lines, if it fits on one.
 * @param {string} text
 */
export function sentence(text) {
  return text.split(ARITHMETIC).map((part, index) => (index % 2 ? make("span", "together", part) : part));
}

/** @param {import("./types.js").Line} line */
export function said(line) {
  if (line.marked !== undefined) {
    const [first = " ", ...rest] = line.marked;
    return make("p", line.style, line.text, make("mark", "", first), rest.join(""));
  }
  const speaker = line.speaker ? make("span", "speaker", `${line.speaker}: `) : "";
  return make("p", line.style, speaker, ...sentence(line.text));
}

/** @param {import("./types.js").Solution} solution */
export function inSteps(solution) {
  const steps = solution.steps.map((step) => make("li", "", step));
  return make("div", "easiest", make("h3", "", word("easiest")), make("p", "", solution.text), make("ol", "", ...steps));
}

/**
 * Which game is chosen, and its rules.
 * @param {import("./types.js").NextGame} game
 * @param {boolean} introducing  whether to say who Peter and Gauss are
 */
export function about(game, introducing) {
  const rules = [...game.about, ...(introducing ? [word("who")] : [])];
  return [game.title && make("p", "title", game.title), ...rules.map((text) => make("p", "", ...sentence(text)))];
}

/**
 * The same in one paragraph, for those who have just played and so know the first rule.
 * @param {import("./types.js").NextGame} game
 */
export function aboutTheNext(game) {
  const title = game.title ? make("b", "", `${word("next_game", game)} `) : "";
  return title || game.about.length > 1 ? [make("p", "", title, game.about.slice(1).join(" "))] : [];
}

/** @param {string[]} names */
export function waitingFor(names) {
  if (names.length > NAMED) return word("wait_for_many", { count: names.length });
  return names.length ? word("wait_for", { names: names.map(isolated).join(", ") }) : "";
}

/** @param {import("./types.js").Row} row */
export function place(row) {
  return make("span", row.place === 1 && row.points ? "place first" : "place", String(row.place));
}

/**
 * @param {import("./types.js").Row[]} rows
 * @param {string} own  the name of the player who is looking
 * @param {number} others  how many rows are left out
 */
export function ranking(rows, own, others) {
  const titles = [word("place"), word("name"), word("solved"), word("points")];
  const body = rows.map((row) =>
    make(
      "tr",
      row.name === own ? "own" : "",
      make("td", "", place(row)),
      make("td", "name", row.name),
      make("td", "", String(row.solved)),
      make("td", "", String(row.points)),
    ),
  );
  const head = make("tr", "", ...titles.map((title) => make("th", "", title)));
  const table = make("table", "", make("thead", "", head), make("tbody", "", ...body));
  return [table, others ? make("p", "lead", word("and_more", { count: others })) : ""];
}

/** @param {import("./types.js").Person} person */
export function nameAndTag(person) {
  const tag = person.freed ? "freed" : !person.present ? "away" : person.ready ? "ready" : "";
  return [make("span", "name", person.name), make("span", `tag ${tag}`, tag && word(`is_${tag}`))];
}

/**
 * @param {State} state
 * @param {string} prefix  of the elements' ids
 */
export function drawStatus(state, prefix) {
  const { hand } = state;
  write(`${prefix}target`, hand.number ? word("make", hand) : word("dealing"));
  const title = [state.kind, word(hand.of ? "hand_of" : "hand", hand), state.rung && word("rung", state)];
  fill(byId(`${prefix}hand`), [hand.number, title], () =>
    hand.number ? title.filter(Boolean).map((part) => make("span", "", `${part} `)) : [],
  );
  byId(`${prefix}paused`).hidden = !state.paused;
  byId(`${prefix}paused`).classList.toggle("aside", !hand.on); // a result's cards are still being discussed
  countDown(byId(`${prefix}timers`), state);
}

let ticking = 0;

/** While the page is offline it cannot know whether the game's clock runs. */
export function stopTimers() {
  clearInterval(ticking);
}

/**
 * From the seconds that were left when the state came: a phone's own time of day may be wrong.
 * A state comes with each heartbeat, so the timers stand still if the network has gone without a word.
 * @param {HTMLElement} element
 * @param {State} state
 */
function countDown(element, state) {
  const cameAt = performance.now();
  function tick() {
    const passed = state.running ? Math.min(performance.now() - cameAt, HEARTBEAT_MS) / 1000 : 0;
    const timers = Object.entries(state.timers).map(([timer, seconds]) => {
      const left = Math.max(0, Math.ceil(seconds - passed));
      const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      return make("span", left <= SHORT_SECONDS ? "short" : "", word(`timer_${timer}`, { time }));
    });
    element.replaceChildren(...timers);
  }
  element.classList.toggle("several", Object.keys(state.timers).length > 1);
  clearInterval(ticking);
  ticking = setInterval(tick, 250);
  tick();
}
