// The plays of a position at once, and their analysis as it improves.
import { Refusal, coalesced, post, stream, superseding } from "../api.js";
import { counted, sentence, setStatus } from "../dom.js";
import { BY_EQUITY, Choices } from "./choices.js";

const LISTED = 100, CANDIDATES = 15, SECONDS = 20;
const signed = (number) => `${number > 0 ? "+" : ""}${number}`;

export class Suggestions {
  // Gets each answer about the position, with its `unseen` tiles and `notes`.
  onAnswer = () => {};
  #parts; #signal; #analysing; #isAnalysing = false; #where; #by;

  constructor(parts, board, signal) {
    this.#parts = parts;
    this.#signal = signal;
    this.#analysing = superseding(signal);
    this.choices = new Choices(parts.choices, board);
    parts.analyse.onclick = () => (this.#isAnalysing ? this.#stop("Stopped. ") : this.#analyse());
  }

  show(where, by) {
    this.#where = where;
    this.#by = by;
    this.#stop("");
    this.choices.choose(null);
    this.#parts.analyse.disabled = true;
    for (const button of this.#parts.order.children) button.setAttribute("aria-pressed", button.value === by);
    setStatus(this.#parts.status, "Looking…");
    return this.#list();
  }

  #list = coalesced(async () => {
    const where = this.#where, by = this.#by, { status, analyse } = this.#parts;
    const asking = where.rack.trim() ? post("plays", { ...where, by, top: LISTED }, this.#signal) : post("position", where, this.#signal);
    const answer = await asking.catch((error) => (error instanceof Refusal ? error : Promise.reject(error)));
    if (where !== this.#where) return;
    if (answer instanceof Refusal) {
      this.choices.show([]);
      return setStatus(status, sentence(answer.message), "bad");
    }
    if (answer.moves) this.choices.show(answer.moves, ...BY_EQUITY);
    else this.choices.show(answer.plays ?? []);
    const top = answer.count > LISTED ? `The best ${LISTED} of ` : "";
    setStatus(status, answer.rack ? `${top}${counted(answer.count, "play")}, from the list ${answer.lexicon}.` : "Enter a rack to see its plays.");
    analyse.disabled = !answer.rack;
    this.onAnswer(answer);
  });

  async #analyse() {
    const { analyse, status, order } = this.#parts, signal = this.#analysing();
    this.#isAnalysing = true;
    analyse.textContent = "Stop";
    setStatus(status, "Analysing…");
    try {
      for await (const found of stream("analysis/stream", { ...this.#where, seconds: SECONDS, candidates: CANDIDATES }, signal)) {
        for (const button of order.children) button.setAttribute("aria-pressed", false);
        this.choices.show(found.candidates, ...measure(found));
        setStatus(status, basis(found));
        this.onAnswer(found);
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setStatus(status, sentence(error.message), "bad");
    } finally {
      if (!signal.aborted) this.#stop("");
    }
  }

  #stop(preface) {
    this.#analysing();
    this.#isAnalysing = false;
    this.#parts.analyse.textContent = "Analyse";
    this.#parts.status.prepend(preface);
  }
}

function measure({ method }) {
  const hedge = (move) => (move.is_exact || method === "simulation" ? "" : "≈");
  if (method === "equity") return BY_EQUITY;
  if (method === "endgame") return ["Spread", (move) => hedge(move) + signed(move.spread)];
  return ["Win", (move) => `${hedge(move)}${(100 * move.win_chance).toFixed(1)}%`];
}

// How far the list can be trusted.
function basis(found) {
  const proof = found.is_best_proven ? "The first move is proven best." : "The first move is not proven best.";
  const error = found.candidates[0].win_chance_error;
  switch (found.method) {
    case "simulation":
      return `Estimated on ${counted(found.iterations, "deal")}${error ? `, ±${(200 * error).toFixed(1)}% at the top` : ""}. Grey moves were dropped early.`;
    case "pre_endgame":
      return `Searched ${counted(found.considered, "move")} against each draw; ≈ marks an estimate. ${proof}`;
    case "endgame":
      return `${found.moves.map(({ move }) => move).join(", ")}. ${proof}`;
    default:
      return "By equity alone, as looking ahead needs exactly two players.";
  }
}
