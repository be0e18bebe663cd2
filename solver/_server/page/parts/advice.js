// What the assistant says: the guesses to try, the words that are left, and replies that look wrong.
import { counted, el } from "../dom.js";
import { COLOURS } from "./clues.js";

// Never rounded to a certainty.
function percent(chance) {
  if (chance > 0 && chance < 0.01) return "<1%";
  return chance > 0.99 && chance < 1 ? ">99%" : `${Math.round(100 * chance)}%`;
}

export function showBest(host, { best }, onUse, onStrike) {
  const cells = (...texts) => texts.map((text) => el("span", {}, text));
  host.hidden = !best.length;
  host.replaceChildren(el("p", {}, ...cells("Try next", "Leaves about", "Wins now")), ...best.map(({ guess, expected, chance, is_target }) => {
    const strike = `Strike out ${guess}`;
    return el("div", {},
      el("button", { onclick: () => onUse(guess) }, ...cells(guess, expected.toFixed(1), is_target ? percent(chance) : "")),
      el("button", { title: strike, "aria-label": strike, onclick: () => onStrike(guess) }, "×"));
  }));
}

export function showLeft(host, { boards, clues }, noun, onUse, onShowSlurs) {
  host.replaceChildren(...boards.flatMap(({ remaining, chances, hidden, is_solved }, at) => {
    // An object lists keys such as 1123 by number, whatever order they came in.
    const words = Object.entries(chances).sort((a, b) => b[1] - a[1]);
    const count = remaining === 1 && !hidden ? `Only one ${noun} fits` : remaining ? `${counted(remaining, noun)} left` : `No ${noun} fits`;
    const title = is_solved ? `Solved: ${words[0][0]}` : count + (hidden && remaining < 2 ? `, besides ${counted(hidden, "hidden slur")}` : "");
    const items = words.map(([word, chance]) => {
      const button = el("button", { onclick: () => onUse(word) }, el("b", {}, word), percent(chance));
      button.style.setProperty("--chance", chance);
      return el("li", {}, button);
    });
    const show = hidden && remaining < 2 && !is_solved ? [el("button", { class: "button", onclick: onShowSlurs }, "Show")] : [];
    return [el("h2", {}, boards.length > 1 ? `Board ${at + 1}: ${title}` : title), el("ul", {}, ...(is_solved || !clues.length ? [] : items)), ...show];
  }));
}

export function showSlips(list, { slips, clues, boards }, onMend) {
  list.replaceChildren(...slips.slice(0, 3).map(({ guess, board, meant }) => {
    const { remaining, hidden } = boards[board - 1];
    const lead = remaining || hidden ? "Only unlikely words fit. Check" : "Check";
    const where = `guess ${guess}, ${clues[guess - 1].guess}${boards.length > 1 ? `, on board ${board}` : ""}`;
    if (meant === null) return el("li", {}, `${lead} the reply to ${where}. Another one is wrong too.`);
    const squares = /^[GY.]+$/.test(meant) ? [...meant].map((mark) => el("i", { class: `letter ${COLOURS[mark]}` })) : [meant];
    const mend = el("button", { class: "button", "aria-label": `Make it ${meant}`, onclick: () => onMend(guess - 1, board - 1, meant) }, "Make it", ...squares);
    return el("li", {}, `${lead} the reply to ${where}.`, mend);
  }));
}
