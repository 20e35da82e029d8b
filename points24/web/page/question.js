// Asking before something that cannot be undone.

import { byId, write } from "./dom.js";

/** @type {Element | null} */
let asker = null;

/**
 * @param {string} question
 * @param {string} yes  the text of the button that does it
 * @param {() => void} act
 */
export function ask(question, yes, act) {
  asker = document.activeElement;
  write("question-text", question);
  write("yes", yes);
  byId("yes").onclick = () => {
    dropQuestion();
    act();
  };
  byId("no").onclick = dropQuestion;
  byId("question").onkeydown = onKey;
  byId("question").hidden = false;
  byId("no").focus();
}

export function dropQuestion() {
  if (byId("question").hidden) return;
  byId("question").hidden = true;
  if (asker instanceof HTMLElement) asker.focus();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.key === "Escape") dropQuestion();
  if (event.key !== "Tab") return;
  event.preventDefault();
  byId(event.target === byId("no") ? "yes" : "no").focus();
}
