// Requests to the game. The token is in the path of this file, and so in every path that is relative to it.

export const url = path => new URL(path, import.meta.url);

export async function send(path, options) {
  const response = await fetch(url(path), options);
  if (!response.ok) throw new Error((await response.text()).trim());
  return response;
}

const post = (name, request) => send('api/' + name, {method: 'POST', body: JSON.stringify(request ?? {})});
export const call = async (name, request) => (await post(name, request)).json();

// A reading waits this many times as long as it kept the game, before it is repeated unasked.
const restraint = 25;
const running = new Set();

// Poll repeats a reading while it is started, with one request at a time.
export class Poll {
  #timer;
  #busy = false;
  #again = false;

  constructor(name, interval, request, show) {
    Object.assign(this, {name, interval, request, show});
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
    let wait = 1000, reply;
    const request = this.request();
    try {
      const response = await post(this.name, request);
      wait = Math.max(this.interval, restraint * response.headers.get('Game-Microseconds') / 1000);
      reply = await response.json();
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

// latest returns a function that passes its argument on, dropping all but the last of those that come while one is under way.
export function latest(act) {
  let waiting = null, busy = false;
  return async value => {
    waiting = [value];
    if (busy) return;
    for (busy = true; waiting;) {
      const [next] = waiting;
      waiting = null;
      await act(next);
    }
    busy = false;
  };
}
