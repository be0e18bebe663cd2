// Follow: keep the score of a game that is played elsewhere.
import { address, go, remember } from "../address.js";
import { get, patch, post, superseding } from "../api.js";
import { mount, setStatus, showNotes } from "../dom.js";
import { Board } from "../parts/board.js";
import { Draft } from "../parts/draft.js";
import { openRecord } from "../parts/files.js";
import { attachPalette } from "../parts/palette.js";
import { isTurn, offerSetup, outcome, pathOf, showMoves, showSaved, showScores } from "../parts/sheet.js";
import { rulesOf, showUnseen } from "../parts/tiles.js";

const ENDING_KINDS = ["going_out", "rack_penalty", "time"];

export function follow(visit) {
  visit.onFile = (file) => openRecord(file, "follow");
  return visit.fields.id ? table(visit) : lobby(visit);
}

function lobby({ setup, signal, pickFile }) {
  const { form, open, saved } = mount("follow-lobby");
  offerSetup(form, setup);
  open.onclick = pickFile;
  form.onsubmit = async (event) => {
    event.preventDefault();
    const asked = { players: [form.first.value, form.second.value], rules: form.rules.value, lexicon: form.lexicon.value };
    go("follow", { id: (await post("records", asked, signal)).id });
  };
  return showSaved(saved, ["records"], "follow", signal);
}

async function table({ fields, signal }) {
  const path = pathOf("records", fields.id), stepping = superseding(signal), counting = superseding(signal);
  // `turn` is the one being corrected, and is absent at the end, where the next is entered.
  let turn = Number(fields.turn) || undefined, isBusy = false;
  const load = (which) => get(which ? `${path}?turn=${which}` : path, stepping());
  let record = await load(turn);
  const rules = await rulesOf(record.rules_key, signal);
  const parts = mount("follow"), { form } = parts;
  const board = new Board(parts.board), draft = new Draft(board, parts.status, signal);
  attachPalette(parts.palette, board);
  board.setRules(rules);

  const shownEvent = () => record.events.find((event) => event.turn === turn && isTurn(event));
  const where = () => ({ cgp: record.cgp, rules: record.rules_key, lexicon: record.lexicon });
  const mover = () => record.players[record.seat];

  function show() {
    const event = shownEvent();
    turn = event?.turn;
    form.move.value = "";
    form.rack.value = record.rack;
    parts.heading.className = `whole who seat${record.seat}`;
    if (event) showEarlier(event);
    else showNow();
    parts.back.setAttribute("aria-disabled", (turn ?? record.turns + 1) === 1);
    for (const button of [parts.next, parts.last]) button.setAttribute("aria-disabled", !event);
    showMoves(parts.moves, record, turn, stepTo);
    counting(); // An answer for an earlier rack must not replace this.
    showUnseen(parts.unseen, record, mover());
    showNotes(parts.notes, record.notes);
    remember("follow", { id: record.id, turn });
  }

  function showEarlier(event) {
    board.draw({ tiles: record.placements, latest: [] });
    draft.begin({ ...where(), rack: "" }, record.placements, event.move, event.placements);
    form.note.value = event.notes.join("\n");
    parts.heading.textContent = `Turn ${turn}: ${mover()}`;
    parts.submit.textContent = "Correct";
    parts.count.textContent = `Turn ${turn} of ${record.turns}`;
    parts.challenge.hidden = parts.undo.disabled = true;
    parts.pass.disabled = parts.exchange.disabled = false;
    const totalThen = (_, seat) => record.events.findLast((each) => each.player === seat && each.turn <= turn)?.total ?? 0;
    showScores(parts.scores, { ...record, scores: record.scores.map(totalThen) }, record.seat);
  }

  function showNow() {
    const { is_over, events, placements } = record;
    board.draw({ tiles: placements, latest: events.findLast(isTurn)?.placements ?? [] });
    draft.begin({ ...where(), rack: "" }, placements, is_over ? "" : "Click a square and type the new tiles.");
    form.note.value = "";
    parts.heading.textContent = is_over ? outcome(record) : `${mover()} to move`;
    parts.submit.textContent = "Add move";
    parts.count.textContent = "Now";
    parts.challenge.hidden = events.findLast(({ kind }) => !ENDING_KINDS.includes(kind))?.kind !== "play";
    parts.undo.disabled = !record.turns;
    parts.pass.disabled = parts.exchange.disabled = is_over;
    showScores(parts.scores, record, is_over ? null : record.seat);
  }

  // A rack that cannot be read yet is left alone: entering the move names the fault.
  async function countUnseen() {
    try {
      showUnseen(parts.unseen, await post("position", { ...where(), rack: form.rack.value }, counting()), mover());
    } catch (error) {
      if (error.status !== 422) throw error;
    }
  }

  async function stepTo(wanted) {
    const which = wanted > record.turns ? undefined : Math.max(wanted, 1);
    record = await load(record.turns ? which : undefined);
    turn = which;
    show();
  }

  async function send(request, tail, body) {
    if (isBusy) return;
    isBusy = true;
    try {
      record = await request(`${path}/${tail}`, { ...body, version: record.version }, signal);
      turn = undefined;
      show();
    } catch (error) {
      if (error.status === 409) await stepTo(Infinity);
      throw error;
    } finally {
      isBusy = false;
    }
  }

  // Only what was changed is sent, so that the server keeps the rest as it has it.
  function enter(move) {
    const event = shownEvent(), body = { ...move };
    if (form.rack.value !== record.rack) body.rack = form.rack.value;
    if (form.note.value !== (event?.notes.join("\n") ?? "")) body.note = form.note.value;
    if (event) return send(patch, `turns/${turn}`, body);
    if (move) return send(post, "moves", body);
    const last = record.events.findLast(isTurn);
    if (body.note && last) return send(patch, `turns/${last.turn}`, { note: [...last.notes, body.note].join("\n") });
    setStatus(parts.status, "Lay the move on the board, or type it as 8H WORD.", "bad");
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    const isLaid = draft.laid.length && draft.laid !== shownEvent()?.placements;
    enter(form.move.value.trim() ? { move: form.move.value } : isLaid ? { placements: draft.laid } : undefined);
  };
  form.addEventListener("focusin", ({ target }) => target.matches("input, textarea") && board.moveTo(null));
  form.move.oninput = () => draft.laid.length && draft.set([]);
  form.rack.oninput = countUnseen;
  draft.enter = () => form.requestSubmit();
  parts.pass.onclick = () => enter({ move: "pass" });
  parts.exchange.onclick = () => {
    form.move.value = "exchange ";
    form.move.focus();
    draft.set([]);
    setStatus(parts.status, "Add the tiles, or only how many.");
  };
  parts.undo.onclick = () => send(post, "undo");
  parts.challenge.onclick = ({ target }) => target.value && send(post, "moves", { move: target.value });
  parts.back.onclick = () => stepTo((turn ?? record.turns + 1) - 1);
  parts.next.onclick = () => stepTo((turn ?? Infinity) + 1);
  parts.last.onclick = () => stepTo(Infinity);
  parts.solve.onclick = () => go("solve", { ...where(), rack: form.rack.value });
  parts.review.href = address("review", { id: record.id });
  parts.export.href = `api/${path}/gcg`;
  show();
}
