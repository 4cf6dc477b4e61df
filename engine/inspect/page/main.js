// The tabs, the keys, undo and levels.

import {refreshAll, send} from './api.js';
import {details} from './details.js';
import {$, download, el, toast} from './dom.js';
import {events} from './events.js';
import {act, catalogue} from './game.js';
import {keepInput} from './kept.js';
import {focusSearch, list} from './list.js';
import {memory} from './memory.js';
import './profile.js';
import {resources} from './resources.js';
import {scene} from './scene.js';
import {systems} from './systems.js';
import {busy, status} from './time.js';

// Each tab's panes, with the polls that feed them.
const tabs = {
  entities: {entities: list, details},
  scene: {scene, details},
  resources: {resources},
  memory: {memory},
  systems: {systems, events},
  profile: {profile: null},
};

function showTab() {
  const name = Object.hasOwn(tabs, location.hash.slice(1)) ? location.hash.slice(1) : 'entities';
  for (const [other, panes] of Object.entries(tabs)) {
    $('tab-' + other).ariaSelected = other === name;
    for (const [id, poll] of Object.entries(panes)) {
      $(id).hidden = !(id in tabs[name]);
      poll?.stop();
    }
  }
  for (const poll of Object.values(tabs[name])) poll?.start();
}

for (const name of Object.keys(tabs)) {
  const onclick = () => { location.hash = name; };
  $('tabs').append(el('button', {id: 'tab-' + name, role: 'tab', onclick}, name[0].toUpperCase() + name.slice(1)));
}

$('undo').onclick = () => act({op: 'undo'});
$('redo').onclick = () => act({op: 'redo'});

$('save-level').onclick = async () => {
  try {
    const response = await send('api/level');
    download(`${$('game').textContent}-level.db`, await response.blob());
  } catch (error) {
    toast(error);
  }
};

let replacing = false;
for (const id of ['load-level', 'add-level']) {
  $(id).onclick = () => {
    replacing = id === 'load-level';
    $('level-file').click();
  };
}
$('level-file').onchange = async ({target}) => {
  const [file] = target.files;
  try {
    const response = await send(replacing ? 'api/level?replace' : 'api/level', {method: 'POST', body: file});
    const {losses} = await response.json();
    toast(losses ? new Error(`${file.name} came in with losses: ${losses.join('; ')}`) : `${replacing ? 'Loaded' : 'Added'} ${file.name}`);
  } catch (error) {
    toast(new Error(error.message.replace('level.db', () => file.name))); // the game knows the file only by the name of its own copy
  }
  target.value = '';
  refreshAll();
};

addEventListener('keydown', event => {
  const typing = event.target.matches('input:not([type=range], [type=checkbox])'); // menus.js keeps back a menu's keys
  const pressingButton = event.key === ' ' && event.target.matches(':is(button, .switch):focus-visible');
  if (typing || pressingButton) return;

  // Each key names the element that it clicks or focuses.
  const control = event.ctrlKey || event.metaKey;
  const keys = control ? {z: event.shiftKey ? 'redo' : 'undo', y: 'redo'} : {' ': 'play', ',': 'back', '.': 'step', '/': 'search'};
  const target = $(keys[event.key.toLowerCase()]);
  if (!target) return;
  event.preventDefault();
  if (event.repeat && busy()) return;
  if (target.id === 'search') focusSearch();
  else target.click();
});

// A button that was clicked with the mouse would otherwise take the next Space.
addEventListener('click', event => event.detail > 0 && event.target.closest('button, .switch')?.blur());

addEventListener('hashchange', showTab);
addEventListener('resize', refreshAll);
for (const id of ['search', 'resource-search', 'follow', 'labels', 'marks']) keepInput(id);
catalogue.start();
status.start();
showTab();
