// What the browser remembers. A browser that forbids storage remembers it only until a reload.

/** @type {Record<string, string>} */
const kept = {};
const SEAT = `seat at ${location.pathname}`;
const HOST = `host at ${location.pathname}`;
const EARLIER_SEATS = 8;

/**
 * @param {"sessionStorage" | "localStorage"} store  this tab's, or the whole browser's
 * @param {string} key
 */
export function recall(store, key) {
  try {
    return window[store].getItem(`points24 ${key}`) ?? kept[store + key] ?? "";
  } catch {
    return kept[store + key] ?? "";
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

/** The secret of this tab's seat. */
export function ownSeat() {
  return recall("sessionStorage", SEAT);
}

/** The secrets of the seats that any tab of this browser has had, the latest first. */
export function earlierSeats() {
  return recall("localStorage", "seat");
}

/**
 * @param {string} secret  empty if this tab has no seat
 * @param {string} name
 */
export function rememberSeat(secret, name) {
  if (secret && secret !== ownSeat()) {
    const others = earlierSeats().split(" ").filter((other) => other && other !== secret);
    remember("localStorage", "seat", [secret, ...others].slice(0, EARLIER_SEATS).join(" "));
  }
  if (name) remember("localStorage", "name", name);
  remember("sessionStorage", SEAT, secret);
}

/** The host's secret comes in the link. It is moved out of the address bar, which a projector would show. */
export function hostSecret() {
  const host = new URLSearchParams(location.hash.slice(1)).get("host");
  if (host) {
    remember("sessionStorage", HOST, host);
    history.replaceState({ host }, "", location.pathname); // for a browser that forbids storage
  }
  return recall("sessionStorage", HOST) || String(history.state?.host ?? "");
}
