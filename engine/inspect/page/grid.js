// The grid that positions snap to, and the steps of angles and scales. A reload keeps them.

import {$, toast} from './dom.js';
import {niceStep} from './format.js';
import {keep} from './kept.js';

const fields = {shift: $('grid-size'), turn: $('grid-angle'), scale: $('grid-scale')}; // by the edit that snaps to each
const smallest = 1e-6;
const largest = {shift: 1e9, turn: 180, scale: 1000};
const closest = 8; // lines that would be fewer pixels apart are thinned out

// A shift of 0 means that the user has set no size yet.
const grid = {on: false, shift: 0, turn: 15, scale: 0.25, ...keep('grid', () => grid)};

// sizeAt returns the size of a cell. Until the user sets one, it suits the zoom at which the grid was first used.
function sizeAt(camera) {
  if (!grid.shift) change({shift: niceStep(20 / camera.zoom)});
  return grid.shift;
}

function change(settings) {
  Object.assign(grid, settings);
  $('grid-on').checked = grid.on;
  $('grid-steps').hidden = !grid.on;
  for (const op of Object.keys(settings)) if (fields[op]) fields[op].value = grid[op];
}

export const toggleGrid = () => change({on: !grid.on});

// stepFor returns what an edit snaps to, or 0. `inverted` asks for snapping while the grid is off, and none while it is on.
export function stepFor(op, camera, inverted = false) {
  if (grid.on === inverted) return 0;
  return op === 'shift' ? sizeAt(camera) : op === 'turn' ? grid.turn * Math.PI / 180 : grid.scale;
}

// drawGrid draws the grid over the scene, if it is on.
export function drawGrid(g, camera, width, height) {
  if (!grid.on) return;
  const size = sizeAt(camera);
  const step = size * 2 ** Math.max(Math.ceil(Math.log2(closest / (size * camera.zoom))), 0);
  const [left, top] = camera.toWorld(0, 0);
  g.fillStyle = '#8fb8ff33';
  for (let i = 0; i <= Math.max(width, height) / (step * camera.zoom); i++) {
    const [x, y] = camera.toScreen((Math.ceil(left / step) + i) * step, (Math.floor(top / step) - i) * step).map(Math.round);
    g.fillRect(x, 0, 1, height);
    g.fillRect(0, y, width, 1);
  }
}

$('grid-on').onchange = toggleGrid;
for (const [op, field] of Object.entries(fields)) {
  field.onchange = () => {
    const step = Number(field.value);
    const valid = step >= smallest && step <= largest[op];
    if (!valid) toast(new Error(`${field.ariaLabel} must be a number from ${smallest} to ${largest[op]}`));
    change({[op]: valid ? step : grid[op]});
  };
  field.onkeydown = ({key}) => {
    if (key === 'Escape') field.value = grid[op];
    if (key === 'Enter' || key === 'Escape') field.blur();
  };
}
change(grid);
