// The selection of several entities: its limit, its count, where it is, and the edits of all of it. The list is game.selection.

import {call, Poll} from './api.js';
import {$, setText, toast} from './dom.js';
import {count} from './format.js';
import {act, game, select} from './game.js';

const limit = 10000; // the game has the same limit
const pageRows = 200; // the most that the game lists at a time

const same = (a, b) => a.length === b.length && a.every((entity, i) => entity === b[i]);

function overLimit(entities) {
  if (entities > limit) toast(new Error(`at most ${limit} entities can be selected`));
  return entities > limit;
}

// selectSome selects a list of entities, alone or after those that are selected. Past the limit, it changes nothing.
export function selectSome(entities, adding) {
  const added = new Set(entities);
  const all = [...(adding ? game.selection.filter(entity => !added.has(entity)) : []), ...added];
  if (!overLimit(all.length)) select(all);
}

export function toggle(entity) {
  if (game.selection.includes(entity)) select(game.selection.filter(other => other !== entity));
  else selectSome([entity], true);
}

let rangeStart = null; // the row from which a Shift-click selects

// clickRow handles a click on a row of the list. `rows` are the rows in sight, and `asked` is the request that gave them.
export async function clickRow(event, entity, rows, asked) {
  const {offset, limit: _, columns, ...search} = asked;
  const indexOf = id => {
    const n = rows.findIndex(row => row.entity === id);
    return n < 0 ? null : offset + n;
  };
  const here = {entity, index: indexOf(entity), search: JSON.stringify(search)};
  const adding = event.ctrlKey || event.metaKey;
  const start = game.selection.includes(rangeStart?.entity) ? rangeStart : {entity: game.selected};
  const from = indexOf(start.entity) ?? (start.search === here.search ? start.index : null);
  if (!event.shiftKey || from === null) {
    rangeStart = here;
    if (adding || event.shiftKey) toggle(entity);
    else select(entity);
    return;
  }

  rangeStart = {...here, entity: start.entity, index: from};
  const first = Math.min(from, here.index);
  const end = Math.max(from, here.index) + 1;
  if (overLimit(end - first)) return;
  const before = game.selection;
  const range = [];
  try {
    for (let at = first; at < end; at += pageRows) {
      const page = await call('entities', {...search, offset: at, limit: Math.min(end - at, pageRows)});
      range.push(...page.rows.map(row => row.entity));
    }
  } catch (error) {
    toast(error);
    return;
  }
  if (from > here.index) range.reverse(); // so that the details show the row that was clicked
  if (same(before, game.selection)) selectSome(range, adding);
}

let known = {entities: []}; // the latest reply, with the selection that it describes

// pivot returns the selection's centre and the angle of its axes, or null if it has no place, or that is not known yet.
export function pivot() {
  const {centre, angle, moveOnly, entities} = known;
  return centre && same(entities, game.selection) ? {x: centre.X, y: centre.Y, angle, moveOnly} : null;
}

// selectionEvents gets a 'place' event whenever the pivot may have changed.
export const selectionEvents = new EventTarget();

const poll = new Poll('selection', 1000, () => ({entities: game.selection, by: game.position}), (reply, asked) => {
  if (!same(asked.entities, game.selection)) return;
  if (reply.entities) game.selection = [...new Set(reply.entities)]; // an undo has brought some back under other IDs
  known = {...reply, entities: game.selection};

  const selected = game.selection.length;
  const dead = selected - reply.alive;
  $('selection-count').hidden = selected < 2;
  setText($('selection-count'), `${count(selected)} selected${dead ? `, ${count(dead)} not alive` : ''}. The last is shown.`);
  setText($('clone'), selected < 2 ? 'Clone' : 'Clone all');
  setText($('despawn'), selected < 2 ? 'Despawn' : 'Despawn all');
  poll.interval = selected && !$('scene').hidden ? 30 : 500; // the handles follow an entity that moves
  selectionEvents.dispatchEvent(new Event('place'));
});
poll.start();

const actOnAll = op => act(game.selection.length > 1 ? {op, entities: game.selection} : {op, entity: game.selected});
$('clone').onclick = () => actOnAll('clone');
$('despawn').onclick = () => actOnAll('despawn');

// isShortcut reports whether a key is free to act on the selection: it is not for a field, a menu or the slider.
export const isShortcut = event => !event.defaultPrevented && !event.altKey && !document.body.classList.contains('gone') &&
  !event.target.matches('input:not([type=checkbox]), select, textarea');

addEventListener('keydown', event => {
  if (!isShortcut(event) || $('details').hidden || !game.selected) return;
  const control = event.ctrlKey || event.metaKey;
  const op = control ? {d: 'clone'}[event.key.toLowerCase()] : {Delete: 'despawn', Backspace: 'despawn'}[event.key];
  if (op) event.preventDefault();
  if (event.repeat) return;
  if (op) actOnAll(op);
  else if (event.key === 'Escape') select(null);
});
