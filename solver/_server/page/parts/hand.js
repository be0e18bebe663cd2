// The player's rack. A tile can be pressed, or dragged to the board or along the rack.
import { BLANK, tileButton } from "./tiles.js";

const DRAG_PIXELS = 6;

export class Hand {
  tiles = [];
  onPress = () => {};
  onDrop = () => {};
  #host; #rules; #laid = []; #marked = new Set();

  constructor(host) {
    this.#host = host;
  }

  // Tiles that were kept stay in their order.
  deal(rules, dealt) {
    const fresh = [...dealt], kept = [];
    for (const tile of this.tiles) {
      if (fresh.includes(tile)) kept.push(...fresh.splice(fresh.indexOf(tile), 1));
    }
    this.#rules = rules;
    this.tiles = [...kept, ...fresh];
    this.unmark();
  }

  lay(placements) {
    this.#laid = placements;
    this.#draw();
  }

  has(tile) {
    const used = this.#used();
    return this.tiles.some((each, place) => each === tile && !used.has(place));
  }

  shuffle() {
    this.tiles = this.tiles.map((tile) => [Math.random(), tile]).sort(([a], [b]) => a - b).map(([, tile]) => tile);
    this.unmark();
  }

  get marked() {
    return [...this.#marked].map((place) => this.tiles[place]);
  }

  toggle(place) {
    if (!this.#marked.delete(place)) this.#marked.add(place);
    this.#draw();
  }

  markOnly(tiles) {
    this.#marked = this.#placesOf(tiles);
    this.#draw();
  }

  unmark() {
    this.markOnly([]);
  }

  #used() {
    return this.#placesOf(this.#laid.map(({ tile, is_blank }) => (is_blank ? BLANK : tile)));
  }

  #placesOf(tiles) {
    const places = new Set();
    for (const tile of tiles) places.add(this.tiles.findIndex((each, place) => each === tile && !places.has(place)));
    return places;
  }

  #draw() {
    const used = this.#used(), focused = [...this.#host.children].indexOf(document.activeElement);
    this.#host.replaceChildren(...this.tiles.map((tile, place) => {
      const button = tileButton(this.#rules, tile, { "aria-pressed": this.#marked.has(place), "aria-disabled": used.has(place) });
      button.classList.toggle("used", used.has(place));
      if (!used.has(place)) this.#makeLive(button, tile, place);
      return button;
    }));
    this.#host.children[focused]?.focus();
  }

  #makeLive(button, tile, place) {
    let start, isDragged = false;
    button.onmousedown = (event) => event.preventDefault(); // The board keeps the focus.
    button.onclick = () => isDragged || this.onPress(tile, place);
    button.onpointerdown = (event) => {
      start = event;
      button.setPointerCapture(event.pointerId);
    };
    button.onpointermove = (event) => {
      if (!start) return;
      const x = event.clientX - start.clientX, y = event.clientY - start.clientY;
      isDragged ||= Math.hypot(x, y) > DRAG_PIXELS;
      button.classList.toggle("dragged", isDragged);
      if (isDragged) button.style.translate = `${x}px ${y}px`;
    };
    button.onpointercancel = () => this.#draw();
    button.onpointerup = (event) => {
      start = null;
      if (!isDragged) return;
      const target = document.elementFromPoint(event.clientX, event.clientY)?.closest(".face");
      const to = [...this.#host.children].indexOf(target);
      if (to < 0) {
        this.#draw();
        return this.onDrop(tile, event);
      }
      this.tiles.splice(to, 0, ...this.tiles.splice(place, 1));
      this.unmark();
    };
  }
}
