// The tabs, the keys, undo and levels.

import {refreshAll, send} from './api.js';
import {details} from './details.js';
import {$, download, el, toast} from './dom.js';
import {events} from './events.js';
import {act, catalogue} from './game.js';
import {list} from './list.js';
import {memory} from './memory.js';
import './profile.js';
import {resources} from './resources.js';
import {scene} from './scene.js';
import {systems} from './systems.js';
import {status} from './time.js';

// Each tab's panes, with the readings that feed them.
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

$('undo').onclick = $('failure-undo').onclick = () => act({op: 'undo'});
$('redo').onclick = () => act({op: 'redo'});

$('save-level').onclick = () => send('api/level').then(r => r.blob()).then(data => download(`${$('game').textContent}-level.db`, data), toast);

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
    const {losses} = await (await send(replacing ? 'api/level?replace' : 'api/level', {method: 'POST', body: file})).json();
    toast(losses ? new Error(`${file.name} came in with losses: ${losses.join('; ')}`) : `${replacing ? 'Loaded' : 'Added'} ${file.name}`);
  } catch (error) {
    toast(new Error(error.message.replace('level.db', () => file.name))); // the game knows it only by its own copy
  }
  target.value = '';
  refreshAll();
};

addEventListener('keydown', event => {
  if (event.target.matches('input:not([type=range], [type=checkbox]), select') || event.key === ' ' && event.target.matches(':is(button, .switch):focus-visible')) return;
  const control = event.ctrlKey || event.metaKey;
  const keys = control ? {z: event.shiftKey ? 'redo' : 'undo', y: 'redo'} : {' ': 'play', ',': 'back', '.': 'step', '/': 'search'};
  const target = $(keys[event.key.toLowerCase()]);
  if (!target) return;
  event.preventDefault();
  if (target.matches('input')) target.focus();
  else target.click();
});

// A button that was clicked with the mouse would otherwise take the next Space.
addEventListener('click', event => event.detail > 0 && event.target.closest('button, .switch')?.blur());

addEventListener('hashchange', showTab);
addEventListener('resize', refreshAll);
catalogue.start();
status.start();
showTab();
