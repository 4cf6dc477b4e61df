// What the views share: the game's component types, the selection, and editing.

import {call, Poll, refreshAll} from './api.js';
import {$, el, rebuild, toast} from './dom.js';
import {colour} from './format.js';
import {keep} from './kept.js';

export const game = {
  types: new Map(), // of components, by id
  prefabs: [],
  name: -1, // the id of engine.Name
  position: -1, // the id of the component that places entities in the scene
  selection: [], // the IDs of the selected entities, in the order in which they were selected; see selection.js
  get selected() { return this.selection.at(-1) ?? null; }, // the one that the details show
  set selected(entity) { this.selection = entity ? [...this.selection.slice(0, -1), entity] : []; },
  spawnPoint: () => null, // the scene replaces this
};

game.selection = keep('selection', () => game.selection) ?? [];

export const idOf = name => [...game.types.values()].find(c => c.name === name)?.id;
export const typeOf = id => game.types.get(id) ?? {id, short: '…', name: '', size: 0, count: 0};
export const chip = id => el('span.chip', {'--colour': colour(id), title: typeOf(id).name}, typeOf(id).short);

// rarestFirst orders components so that those which set an entity apart come first. It leaves out the name.
export const rarestFirst = ids => ids.filter(id => id !== game.name).sort((a, b) => typeOf(a).count - typeOf(b).count);

export function tableName(ids, most = 3) {
  const names = rarestFirst(ids).map(id => typeOf(id).short);
  if (names.length === 0) return 'No components';
  return names.slice(0, most).join(', ') + (names.length > most ? ', …' : '');
}

const tableColours = new Map();
export function tableColour(ids) {
  const key = ids.join();
  if (!tableColours.has(key)) tableColours.set(key, colour(tableColours.size));
  return tableColours.get(key);
}

// select makes the selection an entity, a list of entities, or nothing for null.
export function select(entities) {
  game.selection = [entities ?? []].flat();
  refreshAll();
}

// edit asks the game for an edit. If the game refuses, it throws the reason.
export async function edit(request) {
  try {
    return await call('edit', request);
  } finally {
    refreshAll();
  }
}

// act is edit for a control that has no room for a message: it shows a refusal as a toast. It selects what has been spawned.
export async function act(request) {
  try {
    const {spawned} = await edit(request);
    if (spawned) select(spawned);
  } catch (error) {
    toast(error);
  }
}

let chosenPosition = keep('position', () => chosenPosition); // a component's name

// choosePosition picks the component that places entities in the scene. That is Position, unless
// the game places more entities by a type of its own, or the user has chosen another.
function choosePosition({components, position}) {
  const points = components.filter(c => c.planar && c.count > 0);
  const menu = $('place-by');
  const [likely] = points.filter(c => c.id === position || /^(pos|place|loc)/i.test(c.short))
    .sort((a, b) => b.count - a.count || (b.id === position) - (a.id === position));
  game.position = components.find(c => c.planar && c.name === chosenPosition)?.id ?? likely?.id ?? position;
  menu.hidden = !points.some(c => c.id !== position) || likely?.id === position && game.position === position;
  rebuild(menu, points.map(c => c.id), () => points.map(c => el('option', {value: c.id}, 'Placed by ' + c.short)));
  if (document.activeElement !== menu) menu.value = game.position;
  menu.onchange = () => {
    game.position = Number(menu.value);
    chosenPosition = typeOf(game.position).name;
  };
}

export const catalogue = new Poll('catalogue', 1000, () => ({}), reply => {
  Object.assign(game, {types: new Map(reply.components.map(c => [c.id, c])), prefabs: reply.prefabs ?? [], name: reply.name});
  choosePosition(reply);
  for (const menu of document.querySelectorAll('.spawn')) {
    rebuild(menu, game.prefabs, () => ['Spawn…', 'Empty entity', ...game.prefabs].map((text, i) => el('option', {hidden: i === 0}, text)));
    menu.onchange = () => {
      act({op: 'spawn', text: game.prefabs[menu.selectedIndex - 2] ?? '', at: game.spawnPoint()});
      menu.selectedIndex = 0;
    };
  }
});

// The views start once the components are known, so that they can look up the names that they have kept.
while (game.types.size === 0) {
  await call('catalogue').then(catalogue.show, () => new Promise(retry => setTimeout(retry, 250)));
}
