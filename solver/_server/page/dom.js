// Making elements. Strings become text nodes, so that no name or note is ever read as markup.

export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

// Fills the page from a template, and gives its parts by their `data-is`.
export function mount(name) {
  const main = document.querySelector("main");
  main.replaceChildren(document.getElementById(name).content.cloneNode(true));
  return Object.fromEntries([...main.querySelectorAll("[data-is]")].map((part) => [part.dataset.is, part]));
}

export function offer(select, names, chosen) {
  // Rules that the server has no name for are known by their whole text.
  const option = (name) => el("option", { value: name }, name.includes("\n") ? "the file's own" : name);
  select.replaceChildren(...[...new Set([...names, chosen])].map(option));
  select.value = chosen;
}

export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?…]$/.test(text) ? "" : ".");
}

export function setStatus(status, text, tone = "") {
  status.textContent = text;
  for (const each of ["good", "bad"]) status.classList.toggle(each, each === tone);
}

export function showNotes(list, notes) {
  list.replaceChildren(...notes.map((note) => el("li", {}, sentence(note))));
}

export function chip(word, name, onclick) {
  return el("button", { type: "button", class: "chip", title: name, "aria-label": name, onclick }, `${word} ×`);
}

// Pressing a word allows it again: `onChange` gets the others.
export function showStruck(row, words, onChange) {
  row.hidden = !words.length;
  row.replaceChildren(el("span", { class: "soft" }, "Struck out:"), ...words.map((word) => (
    chip(word, `Allow ${word} again`, () => onChange(words.filter((each) => each !== word)))
  )));
}

let fading;
export function tell(text) {
  const message = document.getElementById("message");
  message.textContent = sentence(text);
  message.hidden = false;
  clearTimeout(fading);
  fading = setTimeout(() => { message.hidden = true; }, 3000 + 40 * text.length);
}
