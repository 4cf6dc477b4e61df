// What the page keeps across a reload, for as long as its browser tab lives. The page reloads itself when another process
// serves it, so nothing that is kept may hold the ID of a component or the index of a system.

import {$} from './dom.js';

const sources = {};
const kept = read();

function read() {
  try {
    return JSON.parse(sessionStorage.getItem('inspector')) ?? {};
  } catch {
    return {}; // the browser forbids storage
  }
}

// keep returns the value that a name had before the reload, or undefined. current() gives the value to keep at the next.
export function keep(name, current) {
  sources[name] = current;
  return kept[name];
}

// keepInput keeps the text of a box, or the state of a switch.
export function keepInput(id) {
  const property = $(id).type === 'checkbox' ? 'checked' : 'value';
  $(id)[property] = keep('#' + id, () => $(id)[property]) ?? $(id)[property];
}

addEventListener('pagehide', () => {
  for (const [name, current] of Object.entries(sources)) kept[name] = current();
  try {
    sessionStorage.setItem('inspector', JSON.stringify(kept));
  } catch {
    // Without storage, the page starts afresh.
  }
});
