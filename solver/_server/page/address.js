// The address names the view and what is in it, as in #play?id=0a1b2c.

export function address(view, fields = {}) {
  const given = Object.entries(fields).filter(([, value]) => value !== "" && value != null);
  const query = new URLSearchParams(given).toString().replaceAll("%2F", "/");
  return `#${view}${query && "?"}${query}`;
}

export function current() {
  const [, view, query] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  return { view, fields: Object.fromEntries(new URLSearchParams(query)) };
}

export function go(view, fields) {
  location.hash = address(view, fields);
}

// Changes the address without opening the view anew. Its tab then leads back here.
export function remember(view, fields) {
  history.replaceState(null, "", address(view, fields));
  window.dispatchEvent(new Event("remembered"));
}
