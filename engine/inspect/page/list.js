// The list of entities. Only the rows in sight exist, in the page and in each reply.

import {Poll} from './api.js';
import {$, el, rebuild, reconcile, setText} from './dom.js';
import {colour, count, plural} from './format.js';
import {chip, game, idOf, rarestFirst, select, tableColour, typeOf} from './game.js';
import {keep} from './kept.js';
import {clickRow} from './selection.js';

const rowHeight = 28;
const maxHeight = 8e6; // browsers cap an element's height, so a longer list scrolls faster
const box = $('list');
const search = $('search');
const filters = new Map(); // by component: whether entities must have it, or lack it
const expanded = new Set();
let only = false; // entities must have no components but those of the filters, as in one table
let total = 0; // rows in the whole list
let shown = []; // the rows of the latest reply
let shownFor = null; // its request

const inSight = () => Math.max(Math.floor(box.clientHeight / rowHeight), 1);
const filtered = has => [...filters.keys()].filter(id => filters.get(id) === has);

function request() {
  const range = box.scrollHeight - box.clientHeight;
  const offset = range > 0 ? Math.round(box.scrollTop / range * Math.max(total - inSight(), 0)) : 0;
  const wanted = filtered(true).filter(id => typeOf(id).size > 0 && id !== game.name);
  const columns = wanted.length > 0 && wanted.length < 4 ? wanted : [game.position];
  return {text: search.value, with: filtered(true), without: filtered(false), only, columns, expanded: [...expanded], offset, limit: inSight() + 1};
}

export const list = new Poll('entities', 100, request, (reply, asked) => {
  total = reply.total;
  shown = reply.rows;
  shownFor = asked;
  $('list-space').style.height = Math.min(total * rowHeight, maxHeight) + 'px';
  $('list-rows').dataset.offset = asked.offset;
  setText($('matches'), asked.text || filters.size || asked.only ? plural(total, 'match', 'matches') : plural(total, 'row'));
  const titles = asked.columns.map(id => typeOf(id).short);
  rebuild($('list-head'), titles, () => [el('span.who', 'Entity'), ...titles.map(t => el('span.value', t)), el('span.parts', 'Components')]);
  const rows = shown.map(row => ({...row, components: reply.tables[row.table]}));
  reconcile($('list-rows'), rows, row => row.entity, makeRow);
  showSuggestions();
});

function makeRow({entity}) {
  const expander = el('button.bare.twist', {ariaLabel: 'Children', tabIndex: -1, onclick: () => expanded.delete(entity) || expanded.add(entity)});
  const swatch = el('i.swatch');
  const name = el('span');
  const who = el('span.who', expander, swatch, name, el('code', entity));
  const parts = el('span.parts');
  const node = el('div.entity-row', {onclick: event => clickRow(event, entity, shown, shownFor)}, who, parts);
  node.update = row => {
    node.classList.toggle('selected', game.selection.includes(entity));
    node.classList.toggle('off', !!row.disabled);
    expander.ariaExpanded = row.parent ? expanded.has(entity) : null;
    expander.style.marginLeft = Math.min(row.depth ?? 0, 8) * 12 + 'px';
    swatch.style.setProperty('--colour', tableColour(row.components));
    setText(name, row.name);
    name.title = row.name;
    while (node.children.length > row.values.length + 2) who.nextSibling.remove();
    while (node.children.length < row.values.length + 2) who.after(el('span.value'));
    // Numbers are padded, so that a column does not jitter as they change.
    row.values.forEach((text, i) => setText(node.children[i + 1], text.replace(/(?<= )-?\d+\.\d\d\b/g, n => n.padStart(7))));
    const ids = rarestFirst(row.components);
    rebuild(parts, ids.map(id => typeOf(id).short), () => ids.map(chip));
  };
  return node;
}

// suggested returns the components whose names match the search, an exact match first.
function suggested() {
  const text = search.value.trim().toLowerCase().replace(/^-/, '');
  return [...game.types.values()]
    .filter(c => c.count > 0 && !filters.has(c.id) && c.short.toLowerCase().includes(text))
    .sort((a, b) => (b.short.toLowerCase() === text) - (a.short.toLowerCase() === text) || a.short.localeCompare(b.short));
}

function showSuggestions() {
  reconcile($('suggestions'), suggested(), c => c.id, c => {
    const number = el('small');
    const onclick = () => addFilter(c.id);
    const update = now => setText(number, count(now.count));
    return el('button.chip', {'--colour': colour(c.id), title: `Only entities with ${c.name}`, onclick, update}, c.short, number);
  });
}

function addFilter(id) {
  const text = search.value.trim().toLowerCase();
  filters.set(id, !text.startsWith('-'));
  only = false;
  if (typeOf(id).short.toLowerCase().includes(text.replace(/^-/, ''))) search.value = '';
  restart();
}

// showTable lists the entities that have just those components.
export function showTable(ids) {
  filters.clear();
  for (const id of ids) filters.set(id, true);
  only = true;
  search.value = '';
  location.hash = 'entities';
  restart();
}

// restart shows the filters, and lists from the top.
function restart() {
  const change = how => () => {
    only = false;
    how();
    restart();
  };
  $('filters').replaceChildren(...[...filters].map(([id, has]) => el('span.chip', {'--colour': colour(id)},
    el('button.bare', {title: 'With, or without', onclick: change(() => filters.set(id, !has))}, has ? '' : 'no ', typeOf(id).short),
    el('button.bare', {ariaLabel: 'Drop this filter', onclick: change(() => filters.delete(id))}, '×'))));
  if (only) $('filters').append(el('span.chip', 'nothing else', el('button.bare', {ariaLabel: 'Allow other components', onclick: change(() => {})}, '×')));
  box.scrollTop = 0;
  showSuggestions();
  list.refresh();
}

// focusSearch puts the cursor in the search box of the tab that is on show, or else in that of the entities.
export function focusSearch() {
  const own = document.querySelector('section:not([hidden]) .search input');
  if (own) return own.focus();
  addEventListener('hashchange', () => search.focus(), {once: true}); // after the listener that shows the tab
  location.hash = 'entities';
}

search.oninput = restart;
search.onkeydown = ({key}) => {
  if (key === 'Enter' && search.value && suggested().length) addFilter(suggested()[0].id);
  if (key !== 'Backspace' || search.value) return;
  if (!only) filters.delete([...filters.keys()].at(-1));
  only = false;
  restart();
};
box.onscroll = () => list.refresh();
box.onkeydown = event => {
  const by = {ArrowDown: 1, ArrowUp: -1}[event.key];
  const next = shown.findIndex(row => row.entity === game.selected) + by;
  if (!by) return;
  event.preventDefault();
  if (next <= 0 || next >= inSight() - 1) box.scrollTop += by * Math.max(rowHeight * Math.min(maxHeight / (total * rowHeight), 1), 1);
  if (shown[next]) select(shown[next].entity);
};

// A reload keeps the filters by name, without those whose component the game no longer has.
for (const [name, has] of keep('filters', () => [...filters].map(([id, has]) => [typeOf(id).name, has])) ?? []) {
  if (idOf(name) !== undefined) filters.set(idOf(name), has);
}
only = keep('only', () => only) ?? false;
for (const entity of keep('expanded', () => [...expanded]) ?? []) expanded.add(entity);
restart();
