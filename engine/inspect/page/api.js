// Requests to the game. The token is in the path of this file, and so in every path that is relative to it.

export const url = path => new URL(path, import.meta.url);

// Component IDs and the like hold only in the process that served this file, so any other refuses the page's requests.
const headers = {'Game-Process': '{{process}}'};
let reloading = false;

export async function send(path, options) {
  const response = await fetch(url(path), {...options, headers}).catch(() => {
    throw new Error('the game has gone');
  });
  if (response.status === 412 && !reloading) {
    reloading = true;
    location.reload(); // kept.js carries the view over
  }
  if (!response.ok) throw new Error((await response.text()).trim());
  return response;
}

const post = (name, request) => send('api/' + name, {method: 'POST', body: JSON.stringify(request ?? {})});

// call sends a request to /api/name, and returns its reply.
export const call = async (name, request) => (await post(name, request)).json();

// A poll waits at least this many times as long as its last request kept the game busy.
const backoff = 25;
const running = new Set();

// Poll repeats a request while it is started, one at a time. request() makes the arguments,
// show(reply, arguments) takes the answer, and interval is in milliseconds.
export class Poll {
  #timer;
  #busy = false;
  #again = false; // refresh was called while a request was under way

  constructor(name, interval, request, show) {
    Object.assign(this, {name, interval, request, show});
  }

  // read returns the reply in a response. A poll whose replies are not JSON replaces it.
  read(response) {
    return response.json();
  }

  start() {
    running.add(this);
    this.refresh();
  }

  stop() {
    running.delete(this);
  }

  async refresh() {
    clearTimeout(this.#timer);
    this.#again = this.#busy;
    if (this.#busy || !running.has(this) || document.hidden) return;
    this.#busy = true;
    let wait = 1000;
    let reply;
    const request = this.request();
    try {
      const response = await post(this.name, request);
      wait = Math.max(this.interval, backoff * response.headers.get('Game-Microseconds') / 1000);
      reply = await this.read(response, request);
    } catch {
      // The status line says when the game has gone.
    }
    this.#busy = false;
    this.#timer = setTimeout(() => this.refresh(), this.#again ? 0 : wait);
    if (reply && running.has(this)) this.show(reply, request);
  }
}

export function refreshAll() {
  for (const poll of running) poll.refresh();
}

document.addEventListener('visibilitychange', refreshAll);

// latest wraps an async function so that one call runs at a time. Of the calls that come meanwhile, only the last is made.
export function latest(act) {
  let waiting = null;
  let busy = false;
  return async value => {
    waiting = [value];
    if (busy) return;
    busy = true;
    while (waiting) {
      const [next] = waiting;
      waiting = null;
      await act(next);
    }
    busy = false;
  };
}
