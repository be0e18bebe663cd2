// The tiles of a move that is being laid on the board, and the server's verdict on them.
import { Refusal, post, superseding } from "../api.js";
import { sentence, setStatus } from "../dom.js";
import { badgeOf } from "./board.js";
import { isAt } from "./tiles.js";

export class Draft {
  laid = [];
  // Gives the tile as it may be laid, or nothing.
  admit = (placement) => placement;
  onChange = () => {};
  // Off under a challenge rule, where the status must not tell a phony from a word.
  judgesWords = true;
  #board; #status; #checking; #tiles = []; #where; #prompt;

  constructor(board, status, signal) {
    this.#board = board;
    this.#status = status;
    this.#checking = superseding(signal);
    board.writer = this;
  }

  // Begins a move in the position `where`, whose board has these tiles.
  begin(where, tiles, prompt, laid = []) {
    this.#where = where;
    this.#tiles = tiles;
    this.#prompt = prompt;
    this.#board.moveTo(null);
    this.set(laid);
  }

  set(laid) {
    this.laid = laid;
    this.#board.draw({ laid, better: [], badge: null });
    this.onChange();
    this.#check();
  }

  isFree(square) {
    return !this.#board.isBlocked(square) && ![...this.#tiles, ...this.laid].some(isAt(square));
  }

  // The caret passes over the tiles that are on the board, so only new ones are typed.
  type(tile, isBlank, square = this.#board.caret) {
    const free = square && this.#firstFree(square);
    const placement = free && this.admit({ row: free.row, col: free.col, tile, is_blank: isBlank });
    if (!placement) return;
    this.set([...this.laid, placement]);
    this.#board.moveTo(this.#firstFree(free) ?? free);
  }

  erase() {
    const last = this.laid.at(-1);
    if (last) this.touch(last);
  }

  touch({ row, col }) {
    const rest = this.laid.filter((each) => !isAt({ row, col })(each));
    if (rest.length === this.laid.length) return false;
    const isDown = this.#board.caret?.isDown ?? rest[0]?.col === col;
    this.set(rest);
    this.#board.moveTo({ row, col, isDown });
    return true;
  }

  escape() {
    this.set([]);
  }

  #firstFree(square) {
    while (square && [...this.#tiles, ...this.laid].some(isAt(square))) square = this.#board.along(square, 1);
    return square && this.isFree(square) ? square : null;
  }

  async #check() {
    const signal = this.#checking();
    if (!this.laid.length) return setStatus(this.#status, this.#prompt);
    try {
      const { move, is_legal, reason } = await post("check", { ...this.#where, placements: this.laid }, signal);
      const isFine = is_legal || (move && !this.judgesWords);
      if (move) this.#board.draw({ badge: badgeOf(move, !isFine) });
      if (isFine) setStatus(this.#status, `${move.move} for ${move.score}`, "good");
      else setStatus(this.#status, move ? reason : sentence(reason), move ? "bad" : "");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setStatus(this.#status, sentence(error.message), "bad");
    }
  }
}
