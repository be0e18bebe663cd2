// Review: the page that `tilewright review --html` writes, shown in place.
import { replay } from "../../shared/replay.js";
import { remember } from "../address.js";
import { stream } from "../api.js";
import { mount, setStatus, showNotes } from "../dom.js";
import { download, openRecord } from "../parts/files.js";
import { showSaved } from "../parts/sheet.js";

export function review(visit) {
  visit.onFile = (file) => openRecord(file, "review");
  return visit.fields.id ? table(visit) : lobby(visit);
}

function lobby({ signal, pickFile }) {
  const { open, saved } = mount("review-lobby");
  open.onclick = pickFile;
  return showSaved(saved, ["games", "records"], "review", signal);
}

async function table({ fields: { id, turn }, signal }) {
  const parts = mount("review");
  let found;
  for await (found of stream("reviews/stream", { id }, signal)) {
    if (found.is_final) break;
    Object.assign(parts.progress, { max: found.total, value: found.done });
    setStatus(parts.status, `Turn ${found.done} of ${found.total}`);
  }
  if (!found?.is_final) return setStatus(parts.status, "The server stopped before the end.", "bad");
  // The server's templates have escaped every name and note in this page.
  parts.replay.append(new DOMParser().parseFromString(found.html, "text/html").querySelector(".replay"));
  parts.waiting.hidden = true;
  parts.result.hidden = false;
  showNotes(parts.notes, found.notes);
  parts.page.onclick = () => download(`${id}.html`, found.html);
  parts.gcg.onclick = () => download(`${id}.gcg`, found.gcg);
  const game = replay(parts.replay, (address) => remember("review", { id, turn: address }));
  document.addEventListener("keydown", game.onKey, { signal });
  game.go(turn ?? String(found.mistakes[0] ?? 1));
}
