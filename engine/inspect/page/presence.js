// Whether the game is there. While it is away, every control is off.

import {call, refreshAll, url} from './api.js';
import {$, setText} from './dom.js';

const retryTime = 250; // in milliseconds

export let gone = false;

function setGone(now) {
  gone = now;
  document.body.classList.toggle('gone', gone);
  $('away').hidden = !gone;
  for (const node of document.querySelectorAll('header, main, footer, .notice button, #failure button')) node.inert = gone;
  if (gone) setText($('state'), 'Game has gone');
  else refreshAll();
}

// connect holds a request open, by which the game knows that somebody is looking. The browser would not try again by itself
// after a refusal, as from a game with another token.
function connect() {
  const stream = new EventSource(url('api/presence'));
  // If another process has the address now, this call reloads the page.
  stream.onopen = () => call('status').then(() => setGone(stream.readyState !== EventSource.OPEN), () => stream.onerror());
  stream.onerror = () => {
    if (stream.closed) return;
    stream.closed = true;
    stream.close();
    setGone(true);
    setTimeout(connect, retryTime);
  };
}

addEventListener('keydown', event => gone && event.stopImmediatePropagation(), {capture: true});
connect();
