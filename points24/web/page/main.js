// The page holds no rule: it sends requests, and draws each state that comes back.

import { connect } from "./connection.js";
import { byId, write } from "./dom.js";
import { drawEnd, setUpEnd } from "./end.js";
import { drawHost, setUpHost } from "./host.js";
import { drawJoin, drawLobby, setUpLobby } from "./lobby.js";
import { hostSecret, recall, remember } from "./memory.js";
import { drawPlay, setUpPlay } from "./play.js";
import { language, loadWords, switchLanguage, word } from "./words.js";

const SCREENS = { join: drawJoin, lobby: drawLobby, play: drawPlay, end: drawEnd, host: drawHost };
const FIRST_FOCUS = { join: "name", lobby: "ready", play: "", end: "again", host: "" };
const SEAT = `seat at ${location.pathname}`;

const host = hostSecret();
let phase = "";

function hello() {
  const secret = recall("sessionStorage", SEAT);
  // A tab that has been here and lost its seat must not take one from another tab.
  return { type: "hello", lang: language, host, secret, earlier: phase ? "" : recall("localStorage", "seat") };
}

/** @param {import("./types.js").State} state */
function draw(state) {
  remember("sessionStorage", SEAT, state.secret ?? "");
  if (state.secret) {
    remember("localStorage", "seat", state.secret);
    remember("localStorage", "name", state.name);
  }
  write("connection", state.closed ? word("closed") : "");
  for (const name of Object.keys(SCREENS)) byId(name).hidden = name !== state.phase;
  byId("leave").hidden = state.phase !== "play";
  SCREENS[state.phase](state);
  if (phase !== state.phase && matchMedia("(pointer: fine)").matches) byId(FIRST_FOCUS[state.phase])?.focus();
  phase = state.phase;
}

await loadWords();
const send = connect(hello, draw, () => write("connection", word("offline")));
for (const setUp of [setUpLobby, setUpPlay, setUpEnd, setUpHost]) setUp(send);
byId("language").onclick = () => {
  switchLanguage();
  send({ type: "speak", lang: language });
};
addEventListener("hashchange", () => location.reload()); // the host's link, pasted over the players'
