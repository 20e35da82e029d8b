// Making and finding elements. Text goes in as text only: nothing on this page is read as HTML.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/** On a phone, focusing a field would bring up a keyboard over the cards. */
export function hasAMouse() {
  return matchMedia("(pointer: fine)").matches;
}

/** @param {string} id */
export function buttonsIn(id) {
  return [...byId(id).querySelectorAll("button")];
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {...(Node | string)} children
 */
export function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  element.append(...children.flatMap(fenced));
  return element;
}

/**
 * A name that runs from the right comes between two marks, and becomes an element that keeps it from reordering the rest.
 * @param {Node | string} child
 * @returns {(Node | string)[]}
 */
function fenced(child) {
  if (typeof child !== "string") return [child];
  const parts = child.split(/\u2068([^\u2068\u2069]*)\u2069/);
  return parts.map((part, index) => (index % 2 ? make("bdi", "", part) : part)).filter(Boolean);
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Rebuild an element only when its facts change, or a screen reader would repeat it and a button would lose the focus.
 * @param {Element} element
 * @param {unknown} facts
 * @param {() => (Node | string)[]} build
 * @returns {boolean} whether it was rebuilt
 */
export function fill(element, facts, build) {
  const key = JSON.stringify([document.documentElement.lang, facts]);
  if (drawn.get(element) === key) return false;
  drawn.set(element, key);
  element.replaceChildren(...build().flatMap(fenced));
  return true;
}

/**
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  fill(byId(id), text, () => (text ? [text] : []));
}

/**
 * With a Chinese keyboard, Enter first confirms a candidate, and comes as key 229.
 * Android's keyboard composes English words too, but its Enter is the ordinary key 13.
 * @param {string} id
 * @param {() => void} act
 */
export function onSubmit(id, act) {
  byId(id).addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    if (event.keyCode === 13 || !(event.isComposing || event.keyCode === 229)) act();
  });
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}
