// Solve: put any position on the board, and see its plays.
import { remember } from "../address.js";
import { get, post } from "../api.js";
import { chip, el, mount, offer, showNotes, showStruck, tell } from "../dom.js";
import { Board } from "../parts/board.js";
import { keepList, positionIn } from "../parts/files.js";
import { attachPalette } from "../parts/palette.js";
import { Suggestions } from "../parts/suggestions.js";
import { cgpOf, isAt, rulesOf, showUnseen } from "../parts/tiles.js";

const EMPTY = { tiles: [], rack: "", scores: [0, 0], scorelessTurns: 0, game: null };

export async function solve(visit) {
  const { fields, signal } = visit;
  const exclude = fields.exclude?.split(",") ?? [];
  // An address from another machine may name a list that is not here.
  const lexicon = visit.setup.lexicons.find((name) => name.toLowerCase() === fields.lexicon?.toLowerCase());
  const first = await post("position", { cgp: fields.cgp, rules: fields.rules, lexicon }, signal);
  let now = { ...await stateOf(first), exclude, by: fields.by === "equity" ? "equity" : "score" };
  now.rack = fields.rack ?? now.rack;
  let { setup } = visit, cgp = first.cgp, fileNotes = [];
  if (fields.lexicon && !lexicon) fileNotes = [`no word list is named ${fields.lexicon}, so ${first.lexicon} stands in`];
  const earlier = [], parts = mount("solve"), { form, settings } = parts;
  const board = new Board(parts.board), suggestions = new Suggestions(parts, board, signal);
  attachPalette(parts.palette, board);

  async function stateOf(answer) {
    const { placements: tiles, rack, scores, scoreless_turns: scorelessTurns, lexicon } = answer;
    return { rules: await rulesOf(answer.rules_key, signal), tiles, rack, scores, scorelessTurns, lexicon };
  }

  function change(changes, notes = []) {
    earlier.push(now);
    now = { ...now, ...changes };
    fileNotes = notes;
    show();
  }

  function show() {
    const { rules, tiles, rack, scores, lexicon, exclude, by, game } = now;
    const where = { cgp: cgpOf(rules, tiles, scores, now.scorelessTurns), rack, rules: rules.key, lexicon, exclude };
    board.setRules(rules);
    board.draw({ tiles });
    for (const [input, value] of [[form.rack, rack], [form.mine, scores[0]], [form.theirs, scores[1]]]) {
      const typed = input === form.rack ? input.value : Math.trunc(input.valueAsNumber) || 0;
      if (typed !== value) input.value = value;
    }
    offer(settings.rules, setup.rules, rules.key);
    offer(settings.lexicon, setup.lexicons, lexicon);
    parts.turn.hidden = !game;
    if (game) offer(settings.turn, Array.from({ length: game.turns + 1 }, (_, n) => `turn ${n + 1}`), `turn ${game.turn}`);
    showStruck(parts.struck, exclude, (kept) => change({ exclude: kept }));
    parts.undo.disabled = !earlier.length;
    signal.throwIfAborted();
    remember("solve", { ...where, exclude: exclude.join(","), by });
    suggestions.show(where, by);
  }

  const without = (square) => now.tiles.filter((tile) => !isAt(square)(tile));

  board.writer = {
    type(tile, is_blank) {
      const { caret } = board, { row, col } = caret;
      if (!board.isBlocked(caret)) change({ tiles: [...without(caret), { row, col, tile, is_blank }] });
      board.moveTo(board.along(caret, 1) ?? caret);
    },
    erase(isBackwards) {
      if (!board.caret) return;
      if (isBackwards && !now.tiles.some(isAt(board.caret))) board.moveTo(board.along(board.caret, -1) ?? board.caret);
      change({ tiles: without(board.caret) });
    },
    enter: () => form.rack.focus(),
  };

  suggestions.onAnswer = (answer) => {
    cgp = answer.cgp;
    showUnseen(parts.unseen, answer);
    showNotes(parts.notes, [...new Set([...fileNotes, ...answer.notes])]);
  };
  suggestions.choices.onChoose = (move) => {
    parts.chosen.hidden = !move?.placements;
    if (parts.chosen.hidden) return;
    const make = () => change({
      tiles: [...now.tiles, ...move.placements],
      rack: move.leave,
      scores: now.scores.with(0, now.scores[0] + move.score),
      scorelessTurns: 0,
    });
    const words = new Set([move.word, ...move.cross_words.map(({ word }) => word)]);
    parts.chosen.replaceChildren(
      el("span", { class: "soft" }, "Strike out:"),
      ...[...words].map((word) => chip(word, `Strike out ${word}`, () => change({ exclude: [...now.exclude, word] }))),
      el("button", { class: "button push", onclick: make }, "Put on the board"),
    );
  };

  form.addEventListener("focusin", () => board.moveTo(null));
  form.oninput = () => {
    const scores = [form.mine, form.theirs].map((input) => Math.trunc(input.valueAsNumber) || 0);
    change({ rack: form.rack.value, scores: [...scores, ...now.scores.slice(2)] });
  };
  parts.order.onclick = ({ target }) => target.value && change({ by: target.value });
  settings.lexicon.onchange = () => change({ lexicon: settings.lexicon.value });
  settings.rules.onchange = async () => {
    const rules = await rulesOf(settings.rules.value, signal);
    const fits = ({ row, col, tile }) => rules.faces.has(tile) && (rules.layout[row]?.[col] ?? "#") !== "#";
    if (!now.tiles.every(fits)) tell("some tiles do not fit these rules: Undo brings them back");
    change({ rules, tiles: now.tiles.filter(fits), game: null });
  };
  settings.turn.onchange = async () => {
    const game = { ...now.game, turn: settings.turn.selectedIndex + 1 };
    const asked = { gcg: game.gcg, turn: game.turn, rules: now.rules.key, lexicon: now.lexicon };
    change({ ...await stateOf(await post("position", asked, signal)), game });
  };
  parts.open.onclick = visit.pickFile;
  parts.clear.onclick = () => change(EMPTY);
  parts.undo.onclick = () => {
    now = earlier.pop();
    show();
  };
  // Only a secure page has a clipboard, and one on another machine's plain HTTP is not.
  parts.copy.onclick = () => (navigator.clipboard ? navigator.clipboard.writeText(cgp).then(() => tell("copied")) : prompt("The CGP:", cgp));

  visit.onFile = async (file) => {
    const found = await positionIn(file, now.rules.key);
    if (found) {
      const state = await stateOf(found), { gcg, turn, turns } = found;
      // The list that the user chose stays, unless the file names another.
      const lexicon = found.lexicon === setup.default_lexicon ? now.lexicon : found.lexicon;
      return change({ ...state, lexicon, game: gcg && { gcg, turn, turns } }, found.notes);
    }
    const lexicon = await keepList(file);
    setup = await get("setup", signal);
    if (lexicon) change({ lexicon });
  };
  show();
}
