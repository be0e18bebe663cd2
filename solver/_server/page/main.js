// Opens the view that the address names, and hands it the files that are pasted, dropped or chosen.
import { current } from "./address.js";
import { Refusal, get } from "./api.js";
import { tell } from "./dom.js";
import { follow } from "./views/follow.js";
import { guess } from "./views/guess.js";
import { play } from "./views/play.js";
import { review } from "./views/review.js";
import { solve } from "./views/solve.js";

const VIEWS = { solve, follow, play, review, guess };
const picker = document.getElementById("file");
let leaving, visit = {};

async function open() {
  const { view, fields } = current(), name = Object.hasOwn(VIEWS, view) ? view : "solve";
  leaving?.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  for (const tab of document.querySelectorAll(".top a")) {
    tab.setAttribute("aria-current", tab.hash.split("?")[0] === `#${name}` && "page");
  }
  keepPlace();
  // A view sets `onFile` if it takes files, and ends its work when `signal` aborts.
  visit = { fields, signal, setup: await get("setup", signal), pickFile: () => picker.click() };
  try {
    await VIEWS[name](visit);
  } catch (error) {
    if (!(error instanceof Refusal) || !error.status || !Object.keys(fields).length) throw error;
    tell(error.message);
    location.replace(`#${name}`);
  }
}

function keepPlace() {
  const tab = document.querySelector(".top [aria-current=page]");
  if (location.hash.startsWith(tab.hash.split("?")[0])) tab.hash = location.hash;
}

window.addEventListener("hashchange", open);
window.addEventListener("remembered", keepPlace);
window.addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) tell(event.reason.message);
  if (event.reason instanceof Refusal || event.reason?.name === "AbortError") event.preventDefault();
});

picker.addEventListener("change", () => {
  const [file] = picker.files;
  picker.value = "";
  if (file) visit.onFile(file);
});
document.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text"), [file] = event.clipboardData.files;
  // A short line is meant for the field that it is pasted in.
  const isForField = event.target.closest?.("textarea") || (event.target.closest?.("input") && !/\/.*\/|\n./.test(text));
  if (!visit.onFile || isForField || !(file || text.trim())) return;
  event.preventDefault();
  visit.onFile(file ?? new File([text], "pasted.txt"));
});
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.toggle("dropping", Boolean(visit.onFile));
});
document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  document.body.classList.remove("dropping");
  const { files } = event.dataTransfer;
  visit.onFile?.(files[0] ?? new File([event.dataTransfer.getData("text")], "dropped.txt"));
});
open();
