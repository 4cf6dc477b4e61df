// The scene: its camera, its requests, and what is drawn over it. pointer.js has the pointer and the keys.

import {$, el, rebuild, setText, tipOver} from './dom.js';
import {count, ink, plural} from './format.js';
import {game, tableColour, tableName} from './game.js';
import {drawGrid} from './grid.js';
import {placeHandles} from './handles.js';
import {keep} from './kept.js';
import {pixelOf, point, Pointer} from './pointer.js';
import {drawScene, entitiesIn, entityAt, scenePoll} from './scenery.js';
import {selectionEvents} from './selection.js';

const canvas = $('scene-canvas');
const toolbar = 49; // its height, in pixels
export const camera = {
  x: 0, y: 0, zoom: 0, // pixels to a unit; 0 until it has been fitted
  toScreen: (x, y) => [canvas.clientWidth / 2 + (x - camera.x) * camera.zoom, (canvas.clientHeight + toolbar) / 2 - (y - camera.y) * camera.zoom],
  toWorld: (x, y) => [camera.x + (x - canvas.clientWidth / 2) / camera.zoom, camera.y - (y - (canvas.clientHeight + toolbar) / 2) / camera.zoom],
};
let world = null; // the latest reply
let fitted = null; // the position component for which the camera was last fitted

// request asks for what is in view, and a tenth more on each side.
function request() {
  const corner = (x, y) => point(camera.zoom ? camera.toWorld(x * canvas.clientWidth, y * canvas.clientHeight) : [0, 0]);
  return {view: {min: corner(-0.1, 1.1), max: corner(1.1, -0.1)}, selected: game.selected ?? '', selection: game.selection, by: game.position};
}

export const scene = scenePoll(canvas, camera, request, (reply, asked) => {
  if (reply.early && !camera.zoom) return scene.refresh(); // the first fit needs the areas of the tile maps, which come with the picture
  world = {...reply, dots: reply.dots ?? [], strokes: reply.strokes ?? [], tables: reply.tables ?? []};
  if (asked.by !== fitted && world.tables.length) {
    fitted = asked.by;
    return fit();
  }
  if (!camera.zoom) return fit();
  const chosen = world.dots.find(dot => dot.e === game.selected);
  if (chosen && $('follow').checked && !pointer.press) Object.assign(camera, {x: chosen.x, y: chosen.y});
  const sampled = world.dots.length < world.visible;
  setText($('scene-count'), sampled ? `${count(world.dots.length)} of ${count(world.visible)} drawn; zoom in for all` : plural(world.visible, 'entity', 'entities'));
  const largest = [...world.tables].sort((a, b) => b.rows - a.rows).slice(0, 6);
  const title = t => t.example.replace(/[\s\d]+$/, '') || tableName(t.components, 3); // "Rock 12" gives "Rock"
  const legend = largest.map(t => [tableColour(t.components), title(t), count(t.rows)]);
  rebuild($('scene-legend'), legend, () => legend.map(([c, name, n]) => el('div.line', el('i.swatch', {'--colour': c}), el('span', name), el('small.dim', n))));
  draw();
});

function draw() {
  if (!world || !camera.zoom) return;
  const g = drawScene(canvas, camera, world, {names: $('labels').checked, selection: game.selection});
  drawGrid(g, camera, canvas.clientWidth, canvas.clientHeight);
  placeHandles(camera, pointer.press?.drag);
  const rectangle = pointer.rectangle();
  if (!rectangle) return;
  const [[x, y], [toX, toY]] = rectangle;
  g.fillStyle = ink.accent + '22';
  g.strokeStyle = ink.accent;
  g.lineWidth = 1;
  g.fillRect(x, y, toX - x, toY - y);
  g.strokeRect(x, y, toX - x, toY - y);
}

function moved() {
  draw();
  scene.refresh();
}

// fit moves and zooms the camera to show every entity and tile map.
function fit() {
  if (!world) return;
  const {Min: low, Max: high} = orOrigin(world.bounds);
  const room = (pixels, units) => 0.84 * pixels / Math.max(units, 10);
  Object.assign(camera, {
    x: (low.X + high.X) / 2, y: (low.Y + high.Y) / 2,
    zoom: Math.min(room(canvas.clientWidth, high.X - low.X), room(canvas.clientHeight - toolbar, high.Y - low.Y)),
  });
  moved();
}

const orOrigin = box => (box.Min.X <= box.Max.X ? box : {Min: {X: 0, Y: 0}, Max: {X: 0, Y: 0}});

const pick = (x, y) => (world && camera.zoom ? entityAt(world, camera, x, y) : null);

function pan(dx, dy) {
  $('follow').checked = false;
  camera.x += dx;
  camera.y += dy;
  moved();
}

const isMap = entity => !!world?.maps?.[entity];
const drawnIn = (from, to) => (world ? entitiesIn(world, camera, from, to) : []);
const pointer = new Pointer({camera, pick, isMap, drawnIn, pan, draw});

let drawnSelection = '';
selectionEvents.addEventListener('place', () => {
  if ($('scene').hidden || !camera.zoom) return;
  placeHandles(camera, pointer.press?.drag);
  const selection = game.selection.join();
  if (selection !== drawnSelection) draw(); // a large world's next scene may be long in coming
  drawnSelection = selection;
});

function zoom(event) {
  event.preventDefault();
  if (!camera.zoom) return;
  const before = camera.toWorld(...pixelOf(event));
  camera.zoom = Math.min(camera.zoom * Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), 1e6);
  const after = camera.toWorld(...pixelOf(event));
  Object.assign(camera, {x: camera.x + before[0] - after[0], y: camera.y + before[1] - after[1]});
  moved();
}
for (const node of [canvas, $('handles')]) node.addEventListener('wheel', zoom, {passive: false});

tipOver(canvas, (x, y) => {
  const {press} = pointer;
  const dot = press ? null : pick(x, y);
  canvas.style.cursor = press?.pans || press?.drag ? 'grabbing' : dot ? 'pointer' : '';
  return dot && world.tables[dot.t] ? `${dot.n ?? ''} ${dot.e}\n${tableName(world.tables[dot.t].components, 6)}` : null;
});

$('fit').onclick = fit;
$('grid-controls').onchange = draw;
$('marks').onchange = draw;
game.spawnPoint = () => ($('scene').hidden ? null : point([camera.x, camera.y]));

// A reload keeps the view, which must then not be fitted again.
Object.assign(camera, keep('camera', () => ({x: camera.x, y: camera.y, zoom: camera.zoom})));
if (keep('fitted', () => fitted !== null)) fitted = game.position;
