// Steps through the game in `root`, by showing and hiding what the page already holds.
// A step's address is its turn, as in "12", or "12.1" for a bonus or penalty after that turn.
export function replay(root, onStep) {
  const all = (selector) => [...root.querySelectorAll(selector)];
  const one = (selector) => root.querySelector(selector);
  const steps = all(".step"), charts = all(".chart"), rows = all(".moves button");
  const last = steps.length - 1;
  let now = 0, showsBest = false;

  function show(step, wantsBest = false) {
    now = Math.max(0, Math.min(last, step));
    showsBest = wantsBest && steps[now].querySelector(".switch") !== null;
    steps.forEach((each, index) => { each.hidden = index !== now; });
    rows.forEach((row, index) => row.setAttribute("aria-current", index + 1 === now));
    drawBoard();
    for (const button of all(".switch button")) {
      button.setAttribute("aria-pressed", (button.value === "best") === showsBest);
    }
    for (const chart of charts) {
      const x = (chart.dataset.right - chart.dataset.left) * now / (last || 1);
      chart.querySelector(".cursor").setAttribute("transform", `translate(${x})`);
    }
    for (const button of all(".steps button")) {
      button.setAttribute("aria-disabled", now === (["first", "back"].includes(button.value) ? 0 : last));
    }
    one(".steps output").textContent = steps[now].dataset.label;
    // Not scrollIntoView, which on a phone would scroll the board away.
    const list = one(".moves"), row = rows[now - 1];
    list.scrollTop = row ? row.offsetTop - (list.clientHeight - row.offsetHeight) / 2 : 0;
    onStep(steps[now].dataset.address);
  }

  function drawBoard() {
    for (const play of all(".play")) {
      const from = Number(play.dataset.from), until = Number(play.dataset.until);
      const stands = from <= now && now < until && !(showsBest && from === now);
      play.setAttribute("display", stands ? "inline" : "none");
      play.classList.toggle("latest", from === now && now > 0);
    }
    for (const best of all(".best")) {
      best.setAttribute("display", Number(best.dataset.step) === now ? "inline" : "none");
      best.classList.toggle("better", showsBest);
      best.classList.toggle("aim", !showsBest);
    }
  }

  function go(address, wantsBest) {
    show(steps.findIndex((step) => step.dataset.address === address), wantsBest);
  }

  const actions = {
    first: () => show(0),
    back: () => show(now - 1),
    next: () => show(now + 1),
    last: () => show(last),
    best: () => show(now, true),
    played: () => show(now),
    swap: () => show(now, !showsBest),
  };
  const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last", b: "swap" };
  const revealBoard = () => one(".board").scrollIntoView({ block: "nearest" });

  for (const button of all(".steps button, .switch button")) {
    button.addEventListener("click", actions[button.value]);
  }
  rows.forEach((row, index) => row.addEventListener("click", () => { show(index + 1); revealBoard(); }));
  for (const link of all(".report a")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      go(link.getAttribute("href").slice(1), true);
      root.scrollIntoView();
    });
  }
  for (const chart of charts) {
    chart.addEventListener("click", (event) => {
      const box = chart.getBoundingClientRect(), { left, right } = chart.dataset;
      const x = (event.clientX - box.left) / box.width * chart.viewBox.baseVal.width;
      show(Math.round((x - left) / (right - left) * last));
    });
  }

  function onKey(event) {
    if (!(event.key in keys) || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    actions[keys[event.key]]();
  }

  return { go, onKey };
}
