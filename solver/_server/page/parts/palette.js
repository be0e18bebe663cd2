// Every tile as a button, for a touch screen and for tiles that no key types.
import { el } from "../dom.js";
import { BLANK, tileButton } from "./tiles.js";

export function letterButtons(rules, onPick) {
  const letters = [...rules.faces.keys()].filter((tile) => tile !== BLANK);
  return letters.map((tile) => tileButton(rules, tile, { onclick: () => onPick(tile) }));
}

// It shows while the board has a caret, and types there.
export function attachPalette(host, board) {
  let drawnFor;
  host.hidden = true;
  host.addEventListener("mousedown", (event) => event.preventDefault()); // The board keeps the focus.
  board.onCaret = () => {
    host.hidden = !board.caret;
    if (drawnFor === board.rules) return;
    drawnFor = board.rules;
    const press = (isOn) => blank.setAttribute("aria-pressed", isOn);
    const isPressed = () => blank.getAttribute("aria-pressed") === "true";
    const blank = tileButton(board.rules, BLANK, { title: "The next tile is a blank", onclick: () => press(!isPressed()) });
    const key = (text, name, onclick) => el("button", { type: "button", class: "key", "aria-label": name, title: name, onclick }, text);
    host.replaceChildren(
      ...letterButtons(board.rules, (tile) => { board.writer.type(tile, isPressed()); press(false); }),
      blank,
      key("←", "Erase", () => board.writer.erase(true)),
      key("↴", "Turn", () => board.moveTo({ ...board.caret, isDown: !board.caret.isDown })),
      key("✓", "Done", () => board.moveTo(null)),
    );
  };
}
