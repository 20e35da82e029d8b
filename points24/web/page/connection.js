// The WebSocket to the table. A phone that sleeps may lose it without any error, so it listens for silence too.

export const HEARTBEAT_MS = 2500;
const RETRY_MS = 1000;

/**
 * @typedef {object} Listener
 * @property {() => {host: string}} hello  Gives the first request on each connection.
 * @property {(state: import("./types.js").State) => void} onState
 * @property {(isGone: boolean) => void} onOffline  A table is gone if its address now leads to another.
 * @property {() => void} onLostTap  A request has not reached the table, and will not be sent again.
 * @property {(isWaiting: boolean) => void} onWaiting  Whether a move is on its way. No other is taken meanwhile.
 */

/**
 * @param {Listener} listener
 * @returns {import("./types.js").Send}
 */
export function connect({ hello, onState, onOffline, onLostTap, onWaiting }) {
  /** @type {WebSocket} */
  let socket;
  let silentBeats = 0;
  let retry = 0;
  let closed = false;
  let isNew = true; // the socket has had no state yet
  let isUnanswered = false; // a request that is no move has gone out, and no state has come since
  let moves = 0;
  let game = 0;
  /** @type {{type: string, number: number} | null} the move that the server has yet to answer */
  let waitingMove = null;

  /** A hidden page may be frozen and still answer pings, so it hangs up. The host's page goes on leading. */
  function isAsleep() {
    return document.hidden && !hello().host;
  }

  function open() {
    clearTimeout(retry);
    silentBeats = 0;
    isNew = true;
    socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws").split("#")[0]));
    socket.onopen = () => socket.send(JSON.stringify(hello()));
    socket.onclose = lose;
    socket.onmessage = (event) => {
      const state = JSON.parse(event.data);
      silentBeats = 0;
      isUnanswered = false;
      closed = state.closed;
      followTheMove(state);
      onState(state);
    };
  }

  /**
   * A move that went into a dead connection goes again on the next. The server drops it if its hand is over.
   * @param {import("./types.js").State} state
   */
  function followTheMove(state) {
    const heard = state.heard ?? 0;
    if (waitingMove && (waitingMove.number <= heard || state.game !== game || state.phase !== "play")) {
      waitingMove = null;
      onWaiting(false);
    }
    if (waitingMove && isNew) socket.send(JSON.stringify(waitingMove));
    moves = Math.max(moves, heard);
    game = state.game;
    isNew = false;
  }

  function hangUp() {
    clearTimeout(retry);
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
    if (isUnanswered) onLostTap();
    isUnanswered = false;
  }

  function lose() {
    hangUp();
    if (closed || isAsleep()) return;
    onOffline(false);
    retry = setTimeout(open, RETRY_MS);
    if (navigator.onLine) lookForTheTable();
  }

  /** A socket does not say why it was refused, but a plain request does. */
  async function lookForTheTable() {
    const reply = await fetch("icon.svg", { cache: "no-store" }).catch(() => null);
    if (reply?.status !== 404) return;
    closed = true;
    hangUp();
    onOffline(true);
  }

  /** After a sleep the socket may look open and be dead, and a new one costs nothing. */
  function renew() {
    if (closed || (document.hidden && !isAsleep())) return;
    hangUp();
    if (!isAsleep()) open();
  }

  /** @type {import("./types.js").Send} */
  function send(request) {
    const isMove = request.type === "line" || request.type === "tap";
    const isTap = !["ping", "speak", "touch"].includes(request.type);
    if (isMove && waitingMove) return false;
    if (socket.readyState !== WebSocket.OPEN || (isMove && isNew)) {
      if (isTap) onLostTap();
      return false;
    }
    if (isMove) {
      request = waitingMove = { ...request, number: ++moves };
      onWaiting(true);
    } else if (isTap) {
      isUnanswered = true;
    }
    socket.send(JSON.stringify(request));
    return true;
  }

  setInterval(() => (++silentBeats > 2 ? lose() : send({ type: "ping" })), HEARTBEAT_MS);
  document.addEventListener("visibilitychange", renew);
  addEventListener("pageshow", (event) => event.persisted && renew());
  addEventListener("online", renew);
  addEventListener("offline", lose);
  open();
  if (isAsleep()) hangUp();
  return send;
}
