// What the views share: the game's component types, the selection, and editing.

import {call, Poll, refreshAll} from './api.js';
import {$, el, rebuild, toast} from './dom.js';
import {colour} from './format.js';

export const game = {types: new Map(), prefabs: [], name: -1, position: -1, selected: null, spawnPoint: () => null};

export const typeOf = id => game.types.get(id) ?? {id, short: '…', name: '', size: 0, count: 0};
export const chip = id => el('span.chip', {'--colour': colour(id), title: typeOf(id).name}, typeOf(id).short);

// telling orders components so that those which set an entity apart come first.
export const telling = ids => ids.filter(id => id !== game.name).sort((a, b) => typeOf(a).count - typeOf(b).count);
export const tableName = (ids, most = 3) =>
  telling(ids).slice(0, most).map(id => typeOf(id).short).join(', ') + (telling(ids).length > most ? ', …' : '') || 'No components';

const tableColours = new Map();
export function tableColour(ids) {
  const key = ids.join();
  if (!tableColours.has(key)) tableColours.set(key, colour(tableColours.size));
  return tableColours.get(key);
}

export function select(entity) {
  game.selected = entity;
  refreshAll();
}

// edit rejects with the game's reason.
export async function edit(request) {
  try {
    return await call('edit', request);
  } finally {
    refreshAll();
  }
}

// act is edit for where there is no field to put a message beside. It selects what has been spawned.
export async function act(request) {
  try {
    const {spawned} = await edit(request);
    if (spawned) select(spawned[0]);
  } catch (error) {
    toast(error);
  }
}

let placer = null;

// choosePlacer takes Position, unless the game does without it, or the person has chosen another point.
function choosePlacer({components, position}) {
  const points = components.filter(c => c.planar && c.count > 0), menu = $('place-by');
  const likely = points.find(c => c.id === position) ?? points.find(c => /^(pos|place|loc)/i.test(c.short));
  game.position = placer ?? likely?.id ?? position;
  menu.hidden = !points.some(c => c.id !== position) || likely?.id === position;
  rebuild(menu, points.map(c => c.id), () => points.map(c => el('option', {value: c.id}, 'Placed by ' + c.short)));
  if (document.activeElement !== menu) menu.value = game.position;
  menu.onchange = () => { game.position = placer = Number(menu.value); };
}

export const catalogue = new Poll('catalogue', 1000, () => ({}), reply => {
  Object.assign(game, {types: new Map(reply.components.map(c => [c.id, c])), prefabs: reply.prefabs ?? [], name: reply.name});
  choosePlacer(reply);
  for (const menu of document.querySelectorAll('.spawn')) {
    rebuild(menu, game.prefabs, () => ['Spawn…', 'Empty entity', ...game.prefabs].map((text, i) => el('option', {hidden: i === 0}, text)));
    menu.onchange = () => {
      act({op: 'spawn', text: game.prefabs[menu.selectedIndex - 2] ?? '', at: game.spawnPoint()});
      menu.selectedIndex = 0;
    };
  }
});
