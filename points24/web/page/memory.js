// What the browser remembers. A browser that forbids storage remembers it only until a reload.

/** @type {Record<string, string>} */
const kept = {};

/**
 * @param {"sessionStorage" | "localStorage"} store  this tab's, or the whole browser's
 * @param {string} key
 */
export function recall(store, key) {
  try {
    return kept[store + key] ?? window[store].getItem(`points24 ${key}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {"sessionStorage" | "localStorage"} store
 * @param {string} key
 * @param {string} value
 */
export function remember(store, key, value) {
  if (kept[store + key] === value) return;
  kept[store + key] = value;
  try {
    window[store].setItem(`points24 ${key}`, value);
  } catch {
    // `kept` has it.
  }
}

/** The host's secret comes in the link. It is moved out of the address bar, which a projector would show. */
export function hostSecret() {
  const host = new URLSearchParams(location.hash.slice(1)).get("host");
  if (host) history.replaceState({ host }, "", location.pathname);
  return String(history.state?.host ?? "");
}
