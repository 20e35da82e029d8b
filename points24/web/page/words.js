// The page's own words. They come from the game's catalogues.

import { byId } from "./dom.js";
import { recall, remember } from "./memory.js";

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const CHINESE = /[\u4e00-\u9fff]/;
const FACT_AMONG_CHINESE = /([\u4e00-\u9fff] )?\{(\w+)\}( (?=[\u4e00-\u9fff]))?/g; // with the spaces beside it

/** @type {Record<string, Record<string, string>>} */
let catalogues = {};
export let language = recall("localStorage", "language") || (navigator.language.startsWith("zh") ? "zh" : "en");

export async function loadWords() {
  catalogues = await (await fetch("words.json")).json(); // if this fails, loader.js tries again
  label();
}

export function switchLanguage() {
  language = language === "zh" ? "en" : "zh";
  remember("localStorage", "language", language);
  label();
}

/**
 * @param {string} key
 * @param {Record<string, unknown>} facts
 */
export function word(key, facts = {}) {
  const filled = (/** @type {string} */ fact) => (fact === "name" ? isolated(`${facts.name}`) : `${facts[fact]}`);
  return catalogues[language][key].replace(FACT_AMONG_CHINESE, (_, before = "", fact, after = "") => {
    // A space parts Chinese from letters and digits, but not from other Chinese.
    const text = filled(fact);
    const [first, last] = [text.slice(0, 1), text.slice(-1)];
    return (CHINESE.test(first) ? before.trimEnd() : before) + text + (CHINESE.test(last) ? "" : after);
  });
}

/**
 * So that a name in a right-to-left script does not reorder the words around it.
 * @param {string} name
 */
export function isolated(name) {
  return RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name;
}

function label() {
  document.documentElement.lang = language === "zh" ? "zh-CN" : "en";
  document.title = word("title");
  byId("language").textContent = language === "zh" ? "English" : "中文";
  byId("language").lang = language === "zh" ? "en" : "zh-CN";
  for (const element of document.querySelectorAll("[data-word]")) {
    element.textContent = word(element.getAttribute("data-word") ?? "");
  }
  for (const [source, attribute] of [["label", "aria-label"], ["placeholder", "placeholder"], ["alt", "alt"]]) {
    for (const element of document.querySelectorAll(`[data-${source}]`)) {
      element.setAttribute(attribute, word(element.getAttribute(`data-${source}`) ?? ""));
    }
  }
}
