// The selected entity.

import {Poll} from './api.js';
import {$, el, rebuild, reconcile, setText} from './dom.js';
import {action, keyOf, makeField, open} from './fields.js';
import {colour} from './format.js';
import {act, game, select, typeOf} from './game.js';
import {isOpen} from './menus.js';

let entity = null; // the one that is on show, which the buttons act on
let added = null; // the component that the user has just added, until it is on show

export const details = new Poll('entity', 100, () => ({entity: game.selected ?? '', open}), (reply, asked) => {
  if (asked.entity !== (game.selected ?? '')) return;
  $('selection').hidden = !reply.alive;
  $('no-selection').hidden = reply.alive;
  setText($('no-selection'), game.selected ? `${reply.entity} is not alive at this tick.` : 'Select an entity to see and edit its components.');
  if (!reply.alive) return;

  entity = reply.entity; // an undo may have brought it back under another ID
  game.selected = entity;
  setText($('entity-name'), reply.name || 'Entity');
  setText($('entity-id'), entity);
  $('entity-on').checked = !reply.disabled;
  showLinks($('ancestors'), (reply.ancestors ?? []).reverse());
  showLinks($('children'), reply.children ?? []);

  // The name comes first, and then the position.
  const rank = part => (part.component === game.name ? 0 : part.component === game.position ? 1 : 2);
  const parts = (reply.parts ?? []).sort((a, b) => rank(a) - rank(b));
  reconcile($('components'), parts, part => entity + keyOf(part.value), makeComponent);
  const fresh = parts.findIndex(part => part.component === added);
  if (fresh >= 0) {
    $('components').children[fresh].scrollIntoView({block: 'nearest'});
    added = null;
  }

  const absent = [...game.types.values()].filter(c => !parts.some(part => part.component === c.id)).sort((a, b) => a.short.localeCompare(b.short));
  const group = (label, used) => el('optgroup', {label}, absent.filter(c => (c.count > 0) === used).map(c => el('option', {value: c.id, title: c.name}, c.short)));
  if (!isOpen($('add-component'))) {
    rebuild($('add-component'), absent.map(c => [c.id, c.count > 0]), () => [el('option', {hidden: true}, 'Add a component…'), group('In use', true), group('Others', false)]);
  }
});

function showLinks(node, relatives) {
  rebuild(node, relatives, () => relatives.map(r => el('button.link', {onclick: () => select(r.entity)}, r.name || r.entity)));
}

function makeComponent({component, title, value}) {
  const target = {entity, component, title};
  const on = el('input.switch.edits', {type: 'checkbox', title: 'Enabled', '--colour': colour(component)});
  on.onchange = () => act({op: 'enable', ...target, on: on.checked});
  const remove = action('×', 'Remove this component', () => act({op: 'remove', ...target}));
  const field = makeField(value, target, [value.name], {title, before: on, actions: [remove]});
  const update = field.update;
  field.update = part => {
    on.checked = !part.disabled;
    field.classList.toggle('off', part.disabled);
    update(part.value);
  };
  return field;
}

$('entity-on').onchange = ({target}) => act({op: 'enable', entity, on: target.checked});
$('add-component').onchange = ({target}) => {
  added = Number(target.value);
  open[typeOf(added).name] = 0; // a new component is about to be filled in
  act({op: 'add', entity, component: added});
  target.selectedIndex = 0;
};
