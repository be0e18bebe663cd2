// Play: a game against the computer.
import { address, go } from "../address.js";
import { get, post } from "../api.js";
import { mount, setStatus, showNotes, tell } from "../dom.js";
import { Board } from "../parts/board.js";
import { BY_EQUITY, Choices } from "../parts/choices.js";
import { Draft } from "../parts/draft.js";
import { Hand } from "../parts/hand.js";
import { letterButtons } from "../parts/palette.js";
import { isTurn, offerSetup, outcome, pathOf, showMoves, showSaved, showScores } from "../parts/sheet.js";
import { BLANK, join, rulesOf, showUnseen, split } from "../parts/tiles.js";

const HINTS = 5;

export const play = (visit) => (visit.fields.id ? table(visit) : lobby(visit));

function lobby({ setup, signal }) {
  const { form, saved } = mount("play-lobby");
  offerSetup(form, setup);
  form.onsubmit = async (event) => {
    event.preventDefault();
    go("play", { id: (await post("games", Object.fromEntries(new FormData(form)), signal)).id });
  };
  return showSaved(saved, ["games"], "play", signal);
}

// What has happened since the player's own last turn.
function news({ events, players }) {
  const since = events.slice(events.findLastIndex((event) => isTurn(event) && !event.player) + 1);
  const told = ({ kind, move, points, player }) => ({
    play: `${players[1]} played ${move} for ${points}.`,
    pass: `${players[1]} passed.`,
    exchange: `${players[1]} exchanged tiles.`,
    withdrawn: `${player ? "That" : "Your"} play was challenged off.`,
  })[kind];
  return since.map(told).filter(Boolean).join(" ") || "Click a square and type, or drag your tiles.";
}

async function table({ fields, signal }) {
  const path = pathOf("games", fields.id);
  let game = await get(path, signal), isExchanging = false, isBusy = false;
  const rules = await rulesOf(game.rules_key, signal), parts = mount("play");
  const board = new Board(parts.board), draft = new Draft(board, parts.status, signal);
  const hand = new Hand(parts.rack), hints = new Choices(parts.hints, board);
  const where = () => ({ cgp: game.cgp, rules: game.rules_key, lexicon: game.lexicon });
  board.setRules(rules);

  function show() {
    isExchanging = false;
    board.draw({ tiles: game.placements, latest: game.events.findLast(isTurn)?.placements ?? [] });
    hand.deal(rules, split(game.rack));
    hints.show([]);
    draft.judgesWords = game.challenge === "void";
    draft.begin(where(), game.placements, game.is_over ? outcome(game) : news(game));
    showScores(parts.scores, game, game.is_over ? null : 0);
    showMoves(parts.moves, game);
    showUnseen(parts.unseen, game);
    showNotes(parts.notes, game.notes);
  }

  function showButtons() {
    const count = isExchanging ? hand.marked.length : draft.laid.length;
    const isOpen = {
      submit: count,
      recall: draft.laid.length,
      shuffle: true,
      exchange: game.can_exchange,
      pass: true,
      hint: true,
      undo: game.turns,
    };
    for (const [name, isOn] of Object.entries(isOpen)) parts[name].disabled = !isOn || isBusy || game.is_over;
    parts.challenge.hidden = game.challenge === "void";
    parts.challenge.disabled = !game.can_challenge || isBusy;
    parts.submit.textContent = isExchanging ? `Swap ${count}` : "Play";
    parts.exchange.textContent = isExchanging ? "Cancel" : "Exchange";
  }

  async function act(action, body) {
    if (isBusy) return;
    const status = parts.status.textContent;
    isBusy = true;
    showButtons();
    setStatus(parts.status, `${game.players[1]} is thinking…`);
    try {
      game = await post(`${path}/${action}`, { ...body, version: game.version }, signal);
      show();
    } catch (error) {
      setStatus(parts.status, status);
      if (error.status === 409) {
        game = await get(path, signal);
        show();
      }
      throw error;
    } finally {
      isBusy = false;
      showButtons();
    }
  }

  function setExchanging(isOn, tiles = []) {
    draft.set([]);
    isExchanging = isOn;
    board.moveTo(null);
    hand.markOnly(tiles);
    if (isOn) setStatus(parts.status, "Press the tiles to give back.");
    showButtons();
  }

  function lay(tile, square) {
    if (tile !== BLANK) return draft.type(tile, false, square);
    setStatus(parts.status, "Which letter is the blank?");
    parts.palette.replaceChildren(...letterButtons(rules, (letter) => {
      draft.type(letter, true, square);
      parts.board.focus({ preventScroll: true });
    }));
    parts.palette.hidden = false;
  }

  draft.admit = (placement) => {
    if (isBusy || isExchanging || game.is_over) return null;
    if (!placement.is_blank && hand.has(placement.tile)) return placement;
    if (hand.has(BLANK)) return { ...placement, is_blank: true };
    return hand.has(placement.tile) ? { ...placement, is_blank: false } : tell(`your rack has no ${placement.tile} to lay`);
  };
  draft.onChange = () => {
    parts.palette.hidden = true;
    hand.lay(draft.laid);
    showButtons();
  };
  draft.enter = () => parts.submit.click();
  hand.onPress = (tile, place) => {
    if (isExchanging) hand.toggle(place);
    else if (board.caret) lay(tile, board.caret);
    else tell("choose a square first, or drag the tile there");
    showButtons();
  };
  hand.onDrop = (tile, event) => {
    const square = board.squareAt(event), isDown = draft.laid.length ? draft.laid[0].col === square?.col : false;
    if (!square || !draft.isFree(square)) return;
    lay(tile, { ...square, isDown });
    if (tile !== BLANK) parts.board.focus({ preventScroll: true });
  };
  hints.onChoose = (move) => {
    if (!move) return;
    hints.show([]);
    setExchanging(move.kind === "exchange", move.kind === "exchange" ? split(move.move.slice(1)) : []);
    if (move.placements) draft.set(move.placements);
    parts[move.kind === "pass" ? "pass" : "submit"].focus({ preventScroll: true });
  };

  parts.submit.onclick = () => act("moves", isExchanging ? { move: `-${join(rules, hand.marked)}` } : { placements: draft.laid });
  parts.recall.onclick = () => setExchanging(false);
  parts.shuffle.onclick = () => { hand.shuffle(); showButtons(); };
  parts.exchange.onclick = () => setExchanging(!isExchanging);
  parts.pass.onclick = () => act("moves", { move: "pass" });
  parts.undo.onclick = () => act("undo");
  parts.challenge.onclick = () => act("challenge");
  parts.hint.onclick = async () => {
    const asked = game, { moves } = await post("plays", { ...where(), by: "equity", top: HINTS }, signal);
    if (asked === game) hints.show(moves, ...BY_EQUITY);
  };
  parts.review.href = address("review", { id: game.id });
  parts.export.href = `api/${path}/gcg`;
  show();
}
