// The guesses so far, with replies that can be changed: colours in Wordle, and otherwise counts.
import { el } from "../dom.js";

export const COLOURS = { ".": "grey", Y: "yellow", G: "green" };
const NEXT = { ".": "Y", Y: "G", G: "." };
const COUNTS = { jotto: ["In common"], mastermind: ["Black", "White"], bulls: ["Bulls", "Cows"] };

export const noReply = (game, length) => COUNTS[game]?.map(() => 0).join(",") ?? ".".repeat(length);

// How many turns a board took, if one of them was all green.
export function turnsOn(clues, board) {
  return clues.findIndex(({ replies }) => /^G+$/.test(replies[board])) + 1 || Infinity;
}

export function showClues(host, { game, boards, clues }, onReply) {
  const focused = host.contains(document.activeElement) && document.activeElement.id;
  host.dataset.boards = boards;
  host.hidden = !clues.length;
  host.replaceChildren(...Array.from({ length: boards }, (_, board) => {
    const rows = clues.slice(0, turnsOn(clues, board)).map(({ guess, replies }, turn) => {
      const row = COUNTS[game] ? counts : colours;
      return el("li", {}, ...row([...guess], replies[board], `${board}-${turn}`, (reply) => onReply(turn, board, reply), game));
    });
    const name = boards > 1 ? [el("h2", {}, `Board ${board + 1}`)] : [];
    return el("div", {}, ...name, el("ol", {}, ...rows));
  }));
  if (focused) document.getElementById(focused)?.focus();
}

function colours(letters, reply, id, onReply) {
  return letters.map((letter, at) => el("button", {
    id: `mark-${id}-${at}`,
    class: `letter ${COLOURS[reply[at]]}`,
    "aria-label": `${letter}, ${COLOURS[reply[at]]}`,
    onclick: () => onReply(reply.slice(0, at) + NEXT[reply[at]] + reply.slice(at + 1)),
  }, letter));
}

function counts(letters, reply, id, onReply, game) {
  const numbers = reply.split(",").map(Number);
  const choices = COUNTS[game].map((name, at) => {
    const options = Array.from({ length: letters.length + 1 }, (_, count) => el("option", {}, String(count)));
    const select = el("select", { id: `count-${id}-${at}` }, ...options);
    select.value = numbers[at];
    // The other count gives way, since the two together cannot pass the length.
    const room = () => letters.length - select.value;
    select.onchange = () => onReply(numbers.map((old, n) => (n === at ? select.value : Math.min(old, room()))).join(","));
    return el("label", {}, name, select);
  });
  return [...letters.map((letter) => el("span", { class: "letter" }, letter)), ...choices];
}
