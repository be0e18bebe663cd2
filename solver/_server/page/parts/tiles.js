// A game's rules and tiles, as the server draws and writes them.
import { post } from "../api.js";
import { counted, el } from "../dom.js";

export const BLANK = "?";
const known = new Map();

export async function rulesOf(key, signal) {
  if (!known.has(key)) {
    const rules = await post("rules", { rules: key }, signal);
    const faces = new Map(rules.tiles.map((face) => [face.tile, face]));
    known.set(key, { ...rules, key, faces, rows: rules.layout.length, cols: rules.layout[0].length });
  }
  return known.get(key);
}

// The tiles of a rack that the server wrote, such as "A[CH]?".
export const split = (text) => [...text.matchAll(/\[([^\]]+)\]|./gu)].map((match) => match[1] ?? match[0]);
export const join = (rules, tiles) => tiles.map((tile) => rules.faces.get(tile).text).join("");
export const isAt = ({ row, col }) => (other) => other.row === row && other.col === col;

export function tileButton(rules, tile, properties) {
  const button = el("button", { type: "button", class: "face", "aria-label": tile === BLANK ? "Blank" : tile, ...properties });
  button.innerHTML = `<svg viewBox="0 0 40 40" aria-hidden="true">${rules.faces.get(tile).svg}</svg>`;
  return button;
}

export function cgpOf(rules, placements, scores, scorelessTurns) {
  const rows = rules.layout.map(() => Array(rules.cols).fill("."));
  for (const { row, col, tile, is_blank } of placements) {
    rows[row][col] = rules.faces.get(tile)[is_blank ? "blank_text" : "text"];
  }
  const board = rows.map((row) => row.join("").replace(/\.+/g, (gap) => gap.length)).join("/");
  return `${board} ${"/".repeat(scores.length - 1)} ${scores.join("/")} ${scorelessTurns}`;
}

export function showUnseen(host, { unseen, bag_size }, by) {
  const tiles = split(unseen);
  const group = (tile) => tiles.filter((each) => each === tile).join(tile.length > 1 ? "·" : "");
  host.replaceChildren(
    el("h2", {}, `${counted(tiles.length, "tile")} unseen${by ? ` by ${by}` : ""}, ${bag_size} in the bag`),
    el("p", {}, ...[...new Set(tiles)].map((tile) => el("span", {}, group(tile)))),
  );
}
