// Resources, states and systems' own state.

import {Poll} from './api.js';
import {$, el, reconcile} from './dom.js';
import {keyOf, makeField, open} from './fields.js';

const columns = [el('div'), el('div')];
$('resource-cards').append(...columns);

export const resources = new Poll('resources', 200, () => ({open}), parts => {
  const text = $('resource-search').value.trim().toLowerCase();
  const section = (kind, heading) => {
    const found = parts.filter(part => part.title.startsWith(kind) && part.title.toLowerCase().includes(text));
    return found.length ? [{heading}, ...found] : [];
  };
  const fill = (column, items) => reconcile(column, items, item => item.heading ?? keyOf(item.value), makeCard);
  fill(columns[0], section('resource', 'Resources'));
  fill(columns[1], [...section('state', 'States'), ...section('local', 'Systems’ own state')]);
});

function makeCard({heading, title, value}) {
  if (heading) return el('h2', heading, {update() {}});
  // Drop the kind, the import paths and "main.", and call a random generator by the engine's name for it.
  title = value.name.replace(/^\w+ |[\w.~-]+\/|\bmain\./g, '').replace(/^v2\.PCG\b/, 'Rand');
  const field = makeField(value, {resource: value.name, title}, [value.name], {title});
  return el('div.card', field, {update: part => field.update(part.value)});
}

$('resource-search').oninput = () => resources.refresh();
