// Choosing the next game. The server says what is on offer; there is one form, which moves to the screen in sight.

import { byId, fill, make } from "./dom.js";
import { word } from "./words.js";

function controls() {
  return /** @type {(HTMLSelectElement | HTMLInputElement)[]} */ ([...byId("choice").querySelectorAll("[name]")]);
}

/** @param {import("./types.js").Send} send */
export function setUpChoice(send) {
  for (const control of controls()) {
    control.onchange = () => {
      const label = control instanceof HTMLSelectElement ? control.value : control.checked ? "on" : "";
      send({ type: "choose", field: control.name, label });
    };
  }
}

/** @param {import("./types.js").State} state */
export function drawChoice(state) {
  const place = document.getElementById(`${state.phase}-choice`);
  byId("choice").hidden = !(place && state.choice) || state.closed;
  if (!(place && state.choice)) return;
  if (byId("choice").parentElement !== place) place.append(byId("choice"));
  for (const control of controls()) {
    const row = /** @type {HTMLElement} */ (control.parentElement);
    row.hidden = !(control.name in state.choice);
    if (row.hidden) continue;
    const { chosen, labels, whyNot } = state.choice[control.name];
    fill(/** @type {Element} */ (row.lastElementChild), whyNot, () => [whyNot]);
    control.disabled = labels.length < 2;
    if (control instanceof HTMLInputElement) {
      control.checked = Boolean(chosen);
    } else if (fill(control, [chosen, labels], () => labels.map((label) => option(control.name, label)))) {
      control.value = chosen; // only when it has changed, or an open list would close
    }
  }
}

/**
 * @param {string} field
 * @param {string} label
 */
function option(field, label) {
  const element = make("option", "", field === "level" ? word(`level_${label}`) : label || word("no_limit"));
  element.value = label;
  return element;
}
