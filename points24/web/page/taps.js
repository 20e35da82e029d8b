// No tap lands on the next screen: after a screen has changed, or a button has been pressed, all of them rest a moment.

export const DOUBLE_TAP_MS = 500;

let restsUntil = 0;
let timer = 0;
/** @type {(() => void) | undefined} */
let afterwards;

export function setUpTaps() {
  addEventListener("click", (event) => {
    const button = event.target instanceof Element && event.target.closest("button");
    // Cards, signs and Undo are meant to be tapped quickly.
    if (button && !button.closest("[data-quick]")) rest(DOUBLE_TAP_MS);
  });
  addEventListener(
    "keydown",
    (event) => {
      const presses = event.key === "Enter" || event.key === " ";
      if (presses && event.target instanceof HTMLButtonElement && (isResting() || event.repeat)) event.preventDefault();
    },
    true,
  );
}

export function isResting() {
  return document.body.classList.contains("resting");
}

/**
 * @param {number} milliseconds
 * @param {() => void} [then]
 */
export function rest(milliseconds, then) {
  restsUntil = Math.max(restsUntil, performance.now() + milliseconds);
  afterwards = then ?? afterwards;
  document.body.classList.add("resting"); // base.css lets no pointer through
  clearTimeout(timer);
  timer = setTimeout(() => {
    document.body.classList.remove("resting");
    afterwards?.();
    afterwards = undefined;
  }, restsUntil - performance.now());
}
