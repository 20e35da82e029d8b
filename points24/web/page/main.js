// The page holds no rule: it sends requests, and draws each state that comes back.

import { drawChoice, setUpChoice } from "./choice.js";
import { connect } from "./connection.js";
import { byId, hasAMouse, write } from "./dom.js";
import { drawEnd, setUpEnd } from "./end.js";
import { drawHost, setUpHost } from "./host.js";
import { drawJoin, drawLobby, setUpLobby } from "./lobby.js";
import { earlierSeats, hostSecret, ownSeat, rememberSeat } from "./memory.js";
import { stopTimers } from "./parts.js";
import { drawPlay, setUpPlay, showWaiting } from "./play.js";
import { ask, dropQuestion } from "./question.js";
import { DOUBLE_TAP_MS, rest, setUpTaps } from "./taps.js";
import { setUpViewport } from "./viewport.js";
import { language, loadWords, switchLanguage, word } from "./words.js";

/** @typedef {import("./types.js").State} State */

const SCREENS = { join: drawJoin, lobby: drawLobby, play: drawPlay, end: drawEnd, host: drawHost };
// Never Play again: a key that was meant for the answer would press it.
const FIRST_FOCUS = { join: "name", lobby: "ready", play: "", end: "end-title", host: "" };
const SUDDEN_END_MS = 1200; // a child who is tapping cards needs longer to notice
const NOTICE_MS = 4000;

const host = hostSecret();
/** @type {State | undefined} */
let drawn;
/** @type {import("./types.js").Send} */
let send;
let hasLostATap = false;

function hello() {
  // A tab that has been here and lost its seat must not take one from another tab.
  return { type: "hello", lang: language, host, secret: ownSeat(), earlier: drawn ? "" : earlierSeats() };
}

/**
 * Whenever this changes, other controls lie under the finger.
 * @param {State} state
 */
function scene(state) {
  const isAtTheTable = state.phase === "play" || state.phase === "host";
  const table = isAtTheTable ? [state.playing, state.hand.number, state.hand.on, state.paused, !state.overview] : [];
  return JSON.stringify([state.phase, state.phase === "lobby" && state.ready, table]);
}

/** @param {State} state */
function draw(state) {
  if (!host) rememberSeat(state.secret ?? "", state.name ?? "");
  write("connection", state.closed ? word("closed") : hasLostATap ? word("tap_again") : "");
  if (hasLostATap) setTimeout(() => (hasLostATap = false), NOTICE_MS);
  write("unsaved", state.unsaved ? word("unsaved") : "");
  byId("waiting-room").hidden = true;
  for (const name of Object.keys(SCREENS)) byId(name).hidden = name !== state.phase;
  document.documentElement.dataset.phase = state.phase;
  byId("leave").hidden = state.phase !== "play";
  SCREENS[state.phase](state);
  drawChoice(state);

  const isNewScreen = drawn?.phase !== state.phase;
  const focus = () => hasAMouse() && byId(FIRST_FOCUS[state.phase])?.focus({ preventScroll: true });
  if (isNewScreen) byId(state.phase).parentElement?.scrollTo(0, 0);
  if (drawn && (isNewScreen || (drawn.playing && !state.playing))) dropQuestion();
  if (drawn && scene(drawn) !== scene(state)) {
    rest(isNewScreen && state.phase === "end" ? SUDDEN_END_MS : DOUBLE_TAP_MS, isNewScreen ? focus : undefined);
  } else if (isNewScreen) {
    focus();
  }
  if (state.claim && state.claim !== drawn?.claim) askAboutTheSeat(state.claim);
  drawn = state;
}

/** @param {boolean} isGone */
function sayOffline(isGone) {
  stopTimers();
  write("connection", isGone ? word("new_link") : word(hasLostATap ? "not_sent" : "offline"));
}

function sayNotSent() {
  hasLostATap = true;
  write("connection", word("not_sent"));
}

/**
 * Another browser has asked for this seat while the page was away.
 * @param {number} code
 */
function askAboutTheSeat(code) {
  /** @param {boolean} granted */
  const answer = (granted) => () => send({ type: "consent", code, granted });
  ask(word("ask_move", { code }), word("move"), answer(true), answer(false));
}

function start() {
  document.documentElement.dataset.loaded = "yes"; // for loader.js
  send = connect({ hello, onState: draw, onOffline: sayOffline, onLostTap: sayNotSent, onWaiting: showWaiting });
  for (const setUp of [setUpViewport, setUpTaps, setUpLobby, setUpChoice, setUpPlay, setUpEnd, setUpHost]) setUp(send);
  byId("language").hidden = false;
  byId("language").onclick = () => {
    switchLanguage();
    send({ type: "speak", lang: language });
  };
}

addEventListener("hashchange", () => location.reload()); // the host's link, pasted over the players'
if (!document.documentElement.dataset.incomplete) loadWords().then(start);
