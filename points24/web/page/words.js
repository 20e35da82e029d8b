// The page's own words. They come from the game's catalogues.

import { byId } from "./dom.js";
import { recall, remember } from "./memory.js";

/** @type {Record<string, Record<string, string>>} */
let catalogues = {};
export let language = recall("localStorage", "language") || (navigator.language.startsWith("zh") ? "zh" : "en");

export async function loadWords() {
  catalogues = await (await fetch("words.json")).json();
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
  return catalogues[language][key].replace(/\{(\w+)\}/g, (_, fact) => (fact === "name" ? isolated : String)(`${facts[fact]}`));
}

/**
 * So that a name in a right-to-left script does not reorder the words around it.
 * @param {string} name
 */
export function isolated(name) {
  return /[\u0590-\u08ff\ufb1d-\ufefc]/.test(name) ? `\u2068${name}\u2069` : name;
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
