// Files that come from the user, and go to them.
import { go } from "../address.js";
import { Refusal, post } from "../api.js";
import { counted, el, tell } from "../dom.js";

const LARGEST_POSITION = 1 << 20, LARGEST_LIST = 64 << 20;

// The position in a file, or nothing if it holds none.
export async function positionIn(file, rules) {
  if (file.size > LARGEST_POSITION) return null;
  try {
    return await post(`files/position?${new URLSearchParams({ rules })}`, file);
  } catch (error) {
    if (error.status !== 415) throw error;
    return null;
  }
}

// Gives the list's name, or nothing if the user declines.
export async function keepList(file) {
  if (file.size > LARGEST_LIST) throw new Refusal("a list may be 64 MB here: use tilewright words add");
  const [, stem, suffixes] = file.name.match(/^(.*?)((?:\.[A-Za-z0-9]{1,8}){0,2})$/s);
  const tidy = (text) => text.replace(/[^\p{L}\p{N}+-]+/gu, "-").replace(/^[+-]+/, "").slice(0, 64);
  const name = tidy(prompt("This is no position or game. To keep it as a word list, name it:", tidy(stem)) ?? "");
  if (!name) return null;
  const send = (replace) => post(`files/lexicon?${new URLSearchParams({ name: name + suffixes, replace })}`, file);
  tell("reading the list…");
  const kept = await send(false).catch((error) => {
    if (error.status !== 409) throw error;
    return confirm(`Replace the list ${name}?`) && send(true);
  });
  if (kept) tell([`kept ${counted(kept.count, "word")} as ${kept.name}`, ...kept.notes].join("; "));
  return kept?.name;
}

export async function openRecord(file, view) {
  if (file.size > LARGEST_POSITION) throw new Refusal("this file is too large to be a game");
  const { id, notes } = await post("files/record", file);
  if (notes.length) tell(notes.join("; "));
  go(view, { id });
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
