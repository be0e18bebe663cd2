"use strict";
const all = (selector) => [...document.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const steps = all(".step"), plays = all(".play"), charts = all(".chart"), rows = all("#moves button");
const last = steps.length - 1;
let now = 0;

function show(step) {
  now = Math.max(0, Math.min(last, step));
  steps.forEach((each, index) => { each.hidden = index !== now; });
  rows.forEach((row, index) => row.setAttribute("aria-current", index + 1 === now));
  for (const play of plays) {
    const from = Number(play.dataset.from), until = Number(play.dataset.until);
    play.setAttribute("display", from <= now && now < until ? "inline" : "none");
    play.classList.toggle("latest", from === now);
  }
  for (const chart of charts) {
    const x = (chart.dataset.right - chart.dataset.left) * now / (last || 1);
    chart.querySelector(".cursor").setAttribute("transform", `translate(${x})`);
  }
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", now === 0);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", now === last);
  byId("count").textContent = `${now} / ${last}`;
  // Not scrollIntoView, which on a phone would scroll the board away.
  const list = byId("moves"), row = rows[now - 1];
  list.scrollTop = row ? row.offsetTop - (list.clientHeight - row.offsetHeight) / 2 : 0;
}

const actions = {
  first: () => show(0),
  back: () => show(now - 1),
  next: () => show(now + 1),
  last: () => show(last),
};
const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };

for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
rows.forEach((row, index) => row.addEventListener("click", () => {
  show(index + 1);
  byId("board").scrollIntoView({ block: "nearest" });
}));
for (const link of all("#report a")) {
  link.addEventListener("click", () => {
    show(Number(link.hash.slice(1)));
    byId("board").scrollIntoView({ block: "nearest" });
  });
}
for (const chart of charts) {
  chart.addEventListener("click", (event) => {
    const box = chart.getBoundingClientRect(), { left, right } = chart.dataset;
    const x = (event.clientX - box.left) / box.width * chart.viewBox.baseVal.width;
    show(Math.round((x - left) / (right - left) * last));
  });
}
document.addEventListener("keydown", (event) => {
  if (!(event.key in keys) || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  actions[keys[event.key]]();
});

const followAddress = () => show(parseInt(location.hash.slice(1), 10) || 0);
window.addEventListener("hashchange", followAddress);
followAddress();
