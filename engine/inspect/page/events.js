// The simulation's recent events.

import {Poll} from './api.js';
import {$, el, rebuild, reconcile, setText} from './dom.js';
import {colourOfText, count} from './format.js';
import {select} from './game.js';

const muted = new Set();

export const events = new Poll('events', 250, () => ({}), kinds => {
  for (const kind of kinds) kind.name = kind.name.replace(/^events /, '');
  reconcile($('event-kinds'), kinds, kind => kind.name, makeKind);
  const log = kinds.filter(kind => !muted.has(kind.name))
    .flatMap(kind => (kind.latest ?? []).map(event => ({...event, name: kind.name})))
    .sort((a, b) => b.tick - a.tick).slice(0, 100);
  rebuild($('event-log'), log, () => (log.length ? log.map(makeEvent) : [el('p.empty', 'None yet. They are kept while a page is open.')]));
});

function makeKind({name}) {
  const number = el('small');
  const node = el('button.chip', {'--colour': colourOfText(name), title: 'Hide or show these'}, name, number);
  node.onclick = () => {
    if (!muted.delete(name)) muted.add(name);
    events.refresh();
  };
  node.update = kind => {
    setText(number, count(kind.count));
    node.classList.toggle('off', muted.has(name));
  };
  return node;
}

function makeEvent({name, tick, text, more}) {
  return el('div.event', {'--colour': colourOfText(name), title: text},
    el('div.line', el('b', name, more && el('span.dim', ` and ${count(more)} more`)), el('span.dim', count(tick))), el('code', withLinks(text)));
}

// withLinks turns the entity IDs in a text into links. They act on the press, since the log may be rebuilt before the release.
function withLinks(text) {
  const show = entity => () => {
    location.hash = 'entities';
    select(entity);
  };
  // The IDs are the parts with odd indices.
  return text.split(/\b(e\d+v\d+)\b/).map((part, i) => (i % 2 ? el('button.link', {onpointerdown: show(part), onclick: show(part)}, part) : part));
}
