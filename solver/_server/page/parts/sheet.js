// A game's scores and moves, and lists of saved games.
import { address } from "../address.js";
import { get, remove } from "../api.js";
import { counted, el, offer } from "../dom.js";

export const isTurn = ({ kind }) => ["play", "exchange", "pass"].includes(kind);
export const pathOf = (folder, id) => `${folder}/${encodeURIComponent(id)}`;

export function showScores(host, { players, scores }, mover) {
  host.replaceChildren(...players.map((name, seat) => (
    el("li", { class: `seat${seat}${seat === mover ? " mover" : ""}` }, el("bdi", {}, name), el("b", {}, scores[seat]))
  )));
}

// With `onPick`, each line is a button that gives its turn.
export function showMoves(host, { players, events }, shownTurn, onPick) {
  host.replaceChildren(...events.map((event) => {
    const live = onPick && { "aria-current": event.turn === shownTurn, onclick: () => onPick(event.turn) };
    const mark = event.notes.length ? [" ", el("abbr", { title: event.notes.join("\n") }, "•")] : [];
    return el("li", {}, el(
      onPick ? "button" : "div",
      { class: `seat${event.player}`, title: players[event.player], ...live },
      el("i", {}, isTurn(event) ? event.turn : ""),
      el("span", {}, event.move, ...mark),
      el("span", {}, event.points > 0 ? `+${event.points}` : event.points),
      el("b", {}, event.total),
    ));
  }));
  const row = host.querySelector("[aria-current=true]");
  host.scrollTop = row ? row.offsetTop - host.clientHeight / 2 : host.scrollHeight;
}

export function outcome({ players, scores }) {
  const top = Math.max(...scores), winners = players.filter((_, seat) => scores[seat] === top);
  return `Game over: ${winners.length > 1 ? "a tie" : `${winners[0]} won`}.`;
}

export function offerSetup(form, setup) {
  offer(form.rules, setup.rules, setup.default_rules);
  offer(form.lexicon, setup.lexicons, setup.default_lexicon);
}

// The games in these folders of the API, each leading to `view`.
export async function showSaved(host, folders, view, signal) {
  const lists = await Promise.all(folders.map(async (folder) => (await get(folder, signal)).map((game) => ({ ...game, folder }))));
  const games = lists.flat().sort((a, b) => b.saved_at - a.saved_at);
  const row = (game) => {
    const title = game.players.map((name, seat) => `${name} ${game.scores[seat]}`).join(" – ");
    const when = new Date(1000 * game.saved_at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const facts = [game.is_over ? "finished" : counted(game.turns, "turn"), game.rules, when].join(" · ");
    const discard = async () => {
      if (!confirm(`Delete the game ${title}?`)) return;
      await remove(`${pathOf(game.folder, game.id)}?version=${game.version}`);
      await showSaved(host, folders, view, signal);
    };
    return el("li", {},
      el("a", { href: address(view, { id: game.id }) }, el("b", {}, title), el("small", {}, facts)),
      el("button", { class: "button", "aria-label": `Delete ${title}`, onclick: discard }, "Delete"));
  };
  host.replaceChildren(el("h2", {}, "Saved games"), games.length ? el("ul", {}, ...games.map(row)) : el("p", { class: "soft" }, "None yet."));
}
