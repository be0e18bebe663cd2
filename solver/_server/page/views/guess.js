// Guess: help with Wordle and its kin. Type a guess, and tap its colours.
import { remember } from "../address.js";
import { post, superseding } from "../api.js";
import { mount, offer, setStatus, showStruck } from "../dom.js";
import { showBest, showLeft, showSlips } from "../parts/advice.js";
import { noReply, showClues, turnsOn } from "../parts/clues.js";

const LENGTHS = ["3", "4", "5", "6", "7", "8", "9", "10", "11"];
const CODES = { mastermind: "four of 1 to 6", bulls: "four different digits" };
const WORDS_SHOWN = 24;
const SETTLE_MS = 150; // Colours are tapped in quick runs.

export async function guess({ fields, signal }) {
  const { game = "wordle", length = "5", boards = "1", mode = "free", exclude } = fields;
  let now = { game, length: Number(length), boards: Number(boards), mode, exclude: exclude?.split(",") ?? [], clues: [] };
  const nextSignal = superseding(signal), first = await ask(now, fields.clues);
  const parts = mount("guess"), { form, settings } = parts;
  let timer;

  function ask({ game, length, boards, mode, exclude, clues, show_slurs }, text = "") {
    const asked = played(clues).map(({ guess, replies }) => ({ guess, reply: replies.join(" ") }));
    const listed = Math.max(6, WORDS_SHOWN / boards);
    const body = { game, length: CODES[game] ? null : length, boards, mode, exclude, show_slurs, clues: asked, text, top: 6, listed };
    return post("guesses", body, nextSignal());
  }

  // Turns after the last board was solved are kept, in case a tap takes the win back.
  function played(clues) {
    return clues.slice(0, Math.max(...Array.from({ length: now.boards }, (_, board) => turnsOn(clues, board))));
  }

  function accept(advice) {
    const blank = ({ guess }) => noReply(now.game, [...guess].length);
    now.clues = advice.clues.map((clue) => ({ guess: clue.guess, replies: (clue.replies ?? [clue.reply]).map((reply) => reply ?? blank(clue)) }));
    draw();
    advise(advice);
  }

  function change(changes) {
    now = { ...now, ...changes };
    draw();
    clearTimeout(timer);
    nextSignal();
    parts.next.ariaBusy = parts.left.ariaBusy = "true";
    timer = setTimeout(async () => advise(await ask(now)), SETTLE_MS);
  }

  function draw() {
    const { game, length, boards, mode, exclude, clues } = now;
    showClues(parts.grids, now, setReply);
    showStruck(parts.struck, exclude, (kept) => change({ exclude: kept }));
    offer(settings.letters, LENGTHS, String(length));
    [settings.game.value, settings.boards.value, settings.mode.value] = [game, boards, mode];
    settings.letters.parentElement.hidden = Boolean(CODES[game]);
    settings.boards.parentElement.hidden = game !== "wordle";
    settings.mode.parentElement.hidden = boards > 1;
    settings.mode.querySelector("[value=hard]").disabled = game !== "wordle";
    form.guess.placeholder = CODES[game] ? `Your guess: ${CODES[game]}` : "Your guess";
    parts.undo.disabled = parts.clear.disabled = !clues.length;
    signal.throwIfAborted();
    const text = played(clues).map(({ guess, replies }) => [guess, ...replies].join(" ")).join(" ");
    remember("guess", { game, length, boards, mode, exclude: exclude.join(","), clues: text });
  }

  function advise(advice) {
    const isWon = advice.boards.every(({ is_solved }) => is_solved), left = advice.guesses_left;
    const how = !now.clues.length ? "Type your first guess, or choose one." : now.game === "wordle" ? "Tap each letter to set its colour." : "Set each reply.";
    const limit = left === null || !now.clues.length ? "" : ` ${left} ${left === 1 ? "guess" : "guesses"} left.`;
    setStatus(parts.status, isWon ? `Solved in ${advice.clues.length}.` : how + limit, isWon ? "good" : "");
    form.hidden = isWon;
    showBest(parts.next, advice, add, (word) => change({ exclude: [...now.exclude, word] }));
    showLeft(parts.left, advice, CODES[now.game] ? "code" : "word", add, () => change({ show_slurs: true }));
    showSlips(parts.slips, advice, setReply);
    parts.next.ariaBusy = parts.left.ariaBusy = null;
  }

  function setReply(turn, board, reply) {
    const { guess, replies } = now.clues[turn];
    change({ clues: now.clues.with(turn, { guess, replies: replies.with(board, reply) }) });
  }

  // The text is a guess alone, or else guesses with their replies.
  async function add(text) {
    const isAlone = /^[\p{L}\p{N}]+$/u.test(text), blank = noReply(now.game, [...text].length);
    clearTimeout(timer);
    try {
      accept(await ask(now, isAlone ? text + ` ${blank}`.repeat(now.boards) : text));
    } catch (error) {
      if (error.status === 422 && parts.next.ariaBusy) change({});
      throw error;
    }
    form.guess.value = "";
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    add(form.guess.value.trim());
  };
  parts.undo.onclick = () => change({ clues: played(now.clues).slice(0, -1) });
  parts.clear.onclick = () => change({ clues: [], show_slurs: false });
  settings.onchange = ({ target }) => {
    const game = settings.game.value, boards = game === "wordle" ? Number(settings.boards.value) : 1;
    const isAllowed = boards === 1 && (game === "wordle" || settings.mode.value !== "hard");
    const clues = target === settings.mode ? now.clues : [];
    change({ game, boards, clues, length: Number(settings.letters.value), mode: isAllowed ? settings.mode.value : "free" });
  };
  accept(first);
}
