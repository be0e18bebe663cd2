// A list of moves. Pointing at one shows it on the board, and pressing one chooses it.
import { el } from "../dom.js";
import { badgeOf } from "./board.js";

// A pass has a huge penalty only to keep it last.
export const BY_EQUITY = ["Equity", ({ equity }) => (equity < -999 ? "" : equity.toFixed(1))];

export class Choices {
  chosen = null;
  onChoose = () => {};
  #host; #board; #rows = new Map(); #heading = el("p"); #pointed = null;

  constructor(host, board) {
    this.#host = host;
    this.#board = board;
    host.addEventListener("keydown", (event) => {
      const row = { ArrowDown: event.target.nextElementSibling, ArrowUp: event.target.previousElementSibling }[event.key];
      if (!row) return;
      event.preventDefault();
      row.focus();
    });
  }

  // A move keeps its row from one call to the next, so that a live list can still be pressed.
  show(moves, measure = "", measureOf = () => "") {
    const focused = document.activeElement;
    this.#heading.replaceChildren(...["Move", "Score", "Leave", measure].map((text) => el("span", {}, text)));
    this.#rows = new Map(moves.map((move) => [move.move, this.#row(move, measureOf(move))]));
    const wanted = moves.length ? [this.#heading, ...this.#rows.values()] : [];
    if (wanted.length !== this.#host.children.length || wanted.some((row, at) => row !== this.#host.children[at])) {
      this.#host.replaceChildren(...wanted);
      if (this.#host.contains(focused)) focused.focus({ preventScroll: true });
    }
    this.#pointed = moves.find((move) => move.move === this.#pointed?.move) ?? null;
    this.choose(moves.find((move) => move.move === this.chosen?.move) ?? null);
  }

  choose(move) {
    const isNew = move?.move !== this.chosen?.move;
    this.chosen = move;
    for (const [name, row] of this.#rows) row.setAttribute("aria-pressed", name === move?.move);
    this.#point(this.#pointed);
    if (isNew) this.onChoose(move);
  }

  #row(move, measure) {
    const row = this.#rows.get(move.move) ?? el("button", {}, ...[0, 1, 2, 3].map(() => el("span")));
    const name = move.kind === "exchange" ? `Exchange ${move.move.slice(1)}` : move.kind === "pass" ? "Pass" : move.move;
    [name, move.score, move.leave, measure].forEach((text, at) => { row.children[at].textContent = text; });
    row.classList.toggle("dropped", Boolean(move.is_dropped));
    row.onpointerenter = row.onfocus = () => this.#point(move);
    row.onpointerleave = row.onblur = () => this.#point(null);
    row.onclick = () => this.choose(move);
    return row;
  }

  #point(move) {
    this.#pointed = move;
    const shown = move ?? this.chosen;
    this.#board.draw({ better: shown?.placements ?? [], betterBadge: shown && badgeOf(shown) });
  }
}
