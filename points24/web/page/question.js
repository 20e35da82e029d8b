// Asking before something that cannot be undone.

import { byId, write } from "./dom.js";
import { DOUBLE_TAP_MS, rest } from "./taps.js";

/** @type {Element | null} */
let asker = null;

/**
 * @param {string} question
 * @param {string} yes  the text of the button that does it
 * @param {() => void} act
 * @param {() => void} [refuse]
 */
export function ask(question, yes, act, refuse) {
  asker = document.activeElement;
  write("question-text", question);
  write("yes", yes);
  byId("yes").onclick = () => {
    dropQuestion();
    act();
  };
  byId("no").onclick = () => {
    dropQuestion();
    refuse?.();
  };
  byId("question").onkeydown = onKey;
  byId("question").hidden = false;
  byId("no").focus();
  rest(DOUBLE_TAP_MS);
}

export function dropQuestion() {
  if (byId("question").hidden) return;
  byId("question").hidden = true;
  if (asker instanceof HTMLElement) asker.focus();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.key === "Escape") byId("no").click();
  if (event.key !== "Tab") return;
  event.preventDefault();
  byId(event.target === byId("no") ? "yes" : "no").focus();
}
