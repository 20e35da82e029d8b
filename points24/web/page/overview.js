// After a game: pupils by hands. It is only sent once the host asks for it, as the page may be on a projector.

import { byId, fill, make, write } from "./dom.js";
import { word } from "./words.js";

/** @typedef {import("./types.js").Overview} Overview */

const SIGNS = { solved: "✓", hinted: "?", missed: "✗" };

/** @param {import("./types.js").Send} send */
export function setUpOverview(send) {
  byId("open-overview").onclick = () => send({ type: "overview", open: true });
  byId("close-overview").onclick = () => send({ type: "overview", open: false });
}

/** @param {Overview | undefined} overview */
export function drawOverview(overview) {
  const wasHidden = byId("overview").hidden;
  byId("overview").hidden = !overview;
  byId("host").hidden = Boolean(overview);
  fill(byId("grid"), overview, () => (overview ? [grid(overview)] : []));
  if (!overview) return;
  const meanings = [word("cell_solved"), word("cell_hinted"), word("cell_missed")];
  const legend = Object.values(SIGNS).map((sign, place) => `${sign} ${meanings[place]}`);
  write("legend", [...legend, `² ${word("wrong_tries")}`, `▲ ${word("most_missed")}`, overview.note].join("\u2003"));
  byId("download").onclick = () => download(overview);
  if (wasHidden) byId("close-overview").focus();
}

/** @param {Overview} overview */
function grid({ hands, pupils }) {
  const titles = hands.map((hand) =>
    make("th", hand.isMarked ? "marked" : "", `${hand.isMarked ? "▲ " : ""}${hand.number}`, make("small", "", hand.cards)),
  );
  const misses = hands.map((hand) => make("td", hand.isMarked ? "marked" : "", `${hand.missed}/${hand.of}`));
  const head = make(
    "thead",
    "",
    make("tr", "", make("th", "", word("name")), ...titles),
    make("tr", "", make("th", "", word("missed_by")), ...misses),
  );
  const rows = pupils.map((pupil) => make("tr", "", make("th", "name", pupil.name), ...pupil.cells.map(cell)));
  return make("table", "", head, make("tbody", "", ...rows));
}

/** @param {import("./types.js").Cell | null} part */
function cell(part) {
  if (!part) return make("td", "");
  const drawn = make("td", part.outcome, SIGNS[part.outcome], part.wrong ? make("sup", "", String(part.wrong)) : "");
  drawn.title = word(`cell_${part.outcome}`);
  return drawn;
}

/** @param {Overview} overview */
function download({ file, spreadsheet }) {
  const link = make("a", "");
  link.href = URL.createObjectURL(new Blob([spreadsheet], { type: "text/csv" }));
  link.download = file;
  link.click();
}
