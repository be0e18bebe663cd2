// Asking the server.

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

async function call(method, path, body, signal) {
  const isFile = body instanceof Blob;
  const response = await fetch(`api/${path}`, {
    method,
    signal,
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? body : JSON.stringify(body),
  }).catch((error) => {
    throw signal?.aborted ? error : new Refusal("the server does not answer: is it still running?", 0);
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({ detail: `the server failed (${response.status})` }));
  throw new Refusal(detail, response.status);
}

export const get = async (path, signal) => (await call("GET", path, undefined, signal)).json();
export const post = async (path, body, signal) => (await call("POST", path, body, signal)).json();
export const patch = async (path, body, signal) => (await call("PATCH", path, body, signal)).json();
export const remove = (path) => call("DELETE", path);

export async function* stream(path, body, signal) {
  const reader = (await call("POST", path, body, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = (rest + piece.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

// Gives a function that hands out signals, each of which aborts the one before.
export function superseding(outer) {
  let current;
  return () => {
    current?.abort();
    current = new AbortController();
    return AbortSignal.any([outer, current.signal]);
  };
}

// Runs `work` one at a time. Calls that come meanwhile make one more run.
export function coalesced(work) {
  let isBusy = false, isDue = false;
  return async () => {
    isDue = true;
    if (isBusy) return;
    isBusy = true;
    try {
      while (isDue) {
        isDue = false;
        await work();
      }
    } finally {
      isBusy = false;
    }
  };
}
