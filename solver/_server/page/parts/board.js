// The board and its caret. What typing does there is up to the `writer`.
import { el } from "../dom.js";
import { BLANK, isAt } from "./tiles.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Board {
  caret = null;
  // Any of type(tile, isBlank), erase(isBackwards), touch(square), enter() and escape().
  writer = {};
  onCaret = () => {};
  #scene = { tiles: [] };
  #spoken = el("span", { class: "spoken", "aria-live": "polite" });

  constructor(host) {
    this.host = host;
    host.tabIndex = 0;
    host.setAttribute("role", "application");
    host.setAttribute("aria-label", "The board. Arrows move, space turns, letters lay tiles, and Shift makes a blank.");
    host.addEventListener("click", (event) => this.#onClick(event));
    host.addEventListener("keydown", (event) => this.#onKey(event));
  }

  setRules(rules) {
    if (rules === this.rules) return;
    this.rules = rules;
    this.host.innerHTML = rules.svg;
    this.host.firstChild.insertAdjacentHTML("beforeend", "<g></g>");
    this.host.append(this.#spoken);
    this.#scene = { tiles: [] };
    this.moveTo(null);
  }

  // `tiles` stand on the board, and `latest` among them are marked. `laid` and `better` lie on top.
  draw(changes) {
    const { tiles, latest = [], laid = [], better = [], badge, betterBadge } = Object.assign(this.#scene, changes);
    const layer = (kind, placements) => `<g class="${kind}">${placements.map((each) => this.#tile(each)).join("")}</g>`;
    const isLatest = (tile) => latest.some(isAt(tile));
    this.host.firstChild.lastChild.innerHTML = [
      layer("standing", tiles.filter((tile) => !isLatest(tile))),
      layer("latest", tiles.filter(isLatest)),
      better.length ? layer("better", better) : layer("laid", laid),
      this.#caret(),
      this.#badge(better.length ? betterBadge : badge),
    ].join("");
  }

  moveTo(caret) {
    this.caret = caret;
    this.draw();
    const there = caret && [...this.#scene.tiles, ...this.#scene.laid ?? []].find(isAt(caret));
    const name = caret && `${String.fromCharCode(65 + caret.col)}${caret.row + 1}`;
    this.#spoken.textContent = caret ? `${name}, ${there?.tile ?? "empty"}, ${caret.isDown ? "down" : "across"}` : "";
    this.onCaret();
  }

  // The square so many steps along from another, or null off the board.
  along(from, steps) {
    const square = { ...from, row: from.row + (from.isDown ? steps : 0), col: from.col + (from.isDown ? 0 : steps) };
    return this.rules.layout[square.row]?.[square.col] ? square : null;
  }

  isBlocked({ row, col }) {
    return this.rules.layout[row][col] === "#";
  }

  squareAt({ clientX, clientY }) {
    const { margin, square_size: size, layout } = this.rules;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.host.firstChild.getScreenCTM().inverse());
    const row = Math.floor((y - margin) / size), col = Math.floor((x - margin) / size);
    return layout[row]?.[col] ? { row, col } : null;
  }

  #onClick(event) {
    const square = this.squareAt(event), was = this.caret;
    if (square && this.writer.touch?.(square)) return;
    const isAgain = Boolean(square && was && isAt(square)(was));
    this.moveTo(square && { ...square, isDown: isAgain && !was.isDown });
  }

  #onKey(event) {
    if (event.metaKey || (event.ctrlKey && !event.getModifierState("AltGraph"))) return;
    const [row, col] = this.rules.start, caret = this.caret ?? { row, col, isDown: false };
    const tile = [event.key, event.key.toUpperCase()].find((each) => each !== BLANK && this.rules.faces.has(each));
    if (event.key in ARROWS) {
      const [down, across] = this.caret ? ARROWS[event.key] : [0, 0];
      this.moveTo(this.along({ ...caret, row: caret.row + down, col: caret.col + across }, 0) ?? caret);
    } else if (event.key === " ") {
      this.moveTo({ ...caret, isDown: !caret.isDown });
    } else if (event.key === "Backspace" || event.key === "Delete") {
      this.writer.erase?.(event.key === "Backspace");
    } else if (event.key === "Enter") {
      this.writer.enter?.();
    } else if (event.key === "Escape") {
      this.writer.escape?.();
      this.moveTo(null);
    } else if (tile) {
      this.moveTo(caret);
      this.writer.type?.(tile, event.shiftKey);
    } else {
      return;
    }
    event.preventDefault();
  }

  #at({ row, col }) {
    const { margin, square_size: size } = this.rules;
    return `transform="translate(${margin + col * size} ${margin + row * size})"`;
  }

  #tile(placement) {
    const face = this.rules.faces.get(placement.tile);
    return `<g class="tile" ${this.#at(placement)}>${placement.is_blank ? face.blank_svg : face.svg}</g>`;
  }

  #caret() {
    if (!this.caret) return "";
    const arrow = this.caret.isDown ? "M12 35h16l-8 11z" : "M35 12v16l11-8z";
    return `<g class="caret" ${this.#at(this.caret)}><rect x="2" y="2" width="36" height="36" rx="5"/><path d="${arrow}"/></g>`;
  }

  #badge(badge) {
    if (!badge) return "";
    const { square, score, isBad } = badge;
    const label = `<rect x="-17" y="-12" width="34" height="20" rx="10"/><text y="3">${Number(score)}</text>`;
    return `<g class="badge${isBad ? " bad" : ""}" ${this.#at(square)}>${label}</g>`;
  }
}

export function badgeOf({ placements, score }, isBad = false) {
  return placements && { square: placements[0], score, isBad };
}
