// The scene's camera and pointer: a click selects, a drag moves an entity or the view, and the wheel zooms.

import {latest, Poll} from './api.js';
import {$, el, rebuild, setText, tipOver, toast} from './dom.js';
import {count, plural} from './format.js';
import {edit, game, select, tableColour, tableName} from './game.js';
import {keep} from './kept.js';
import {drawScene} from './scenery.js';

const canvas = $('scene-canvas');
const reach = 12; // how near a click must be to an entity, in pixels
const toolbar = 49; // its height, in pixels
const camera = {
  x: 0, y: 0, zoom: 0, // pixels to a unit; 0 until it has been fitted
  toScreen: (x, y) => [canvas.clientWidth / 2 + (x - camera.x) * camera.zoom, (canvas.clientHeight + toolbar) / 2 - (y - camera.y) * camera.zoom],
  toWorld: (x, y) => [camera.x + (x - canvas.clientWidth / 2) / camera.zoom, camera.y - (y - (canvas.clientHeight + toolbar) / 2) / camera.zoom],
};
let world = null; // the latest reply
let drag = null; // set while the pointer is down
let fitted = null; // the position component for which the camera was last fitted

const float32 = x => Math.min(Math.max(x, -3e38), 3e38);
const point = ([x, y]) => ({x: float32(x), y: float32(y)});

// request asks for what is in view, and a tenth more on each side.
function request() {
  const corner = (x, y) => point(camera.zoom ? camera.toWorld(x * canvas.clientWidth, y * canvas.clientHeight) : [0, 0]);
  return {view: {min: corner(-0.1, 1.1), max: corner(1.1, -0.1)}, selected: game.selected ?? '', by: game.position < 0 ? null : game.position};
}

export const scene = new Poll('scene', 30, request, (reply, asked) => {
  world = {...reply, dots: reply.dots ?? [], strokes: reply.strokes ?? [], tables: reply.tables ?? []};
  if (asked.by === null) return; // the components are not known yet
  if (asked.by !== fitted && world.tables.length) {
    fitted = asked.by;
    return fit();
  }
  if (!camera.zoom) return fit();
  const chosen = world.dots.find(dot => dot.e === game.selected);
  if (chosen && $('follow').checked && !drag) Object.assign(camera, {x: chosen.x, y: chosen.y});
  const sampled = world.dots.length < world.visible;
  setText($('scene-count'), sampled ? `${count(world.dots.length)} of ${count(world.visible)} drawn; zoom in for all` : plural(world.visible, 'entity', 'entities'));
  const largest = [...world.tables].sort((a, b) => b.rows - a.rows).slice(0, 6);
  const title = t => t.example.replace(/[\s\d]+$/, '') || tableName(t.components, 3); // "Rock 12" gives "Rock"
  const legend = largest.map(t => [tableColour(t.components), title(t), count(t.rows)]);
  rebuild($('scene-legend'), legend, () => legend.map(([c, name, n]) => el('div.line', el('i.swatch', {'--colour': c}), el('span', name), el('small.dim', n))));
  draw();
});

function draw() {
  if (world && camera.zoom) drawScene(canvas, camera, world, {names: $('labels').checked, held: drag?.to && drag});
}

function moved() {
  draw();
  scene.refresh();
}

// fit moves and zooms the camera to show every entity.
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

// pick returns the nearest dot in reach, or else that of the nearest outline.
function pick(x, y) {
  if (!world || !camera.zoom) return null;
  const [wx, wy] = camera.toWorld(x, y);
  const nearest = (items, distance) => {
    let best = null;
    let least = reach / camera.zoom;
    for (const item of items) {
      const d = distance(item) * (item.e === game.selected ? 0.7 : 1);
      if (d < least) {
        best = item;
        least = d;
      }
    }
    return best;
  };
  const dot = nearest(world.dots, d => Math.hypot(d.x - wx, d.y - wy));
  const stroke = !dot && nearest(world.strokes, ({l: [ax, ay, bx, by]}) => {
    // t is how far along the line its nearest point lies, from 0 to 1.
    const dx = bx - ax;
    const dy = by - ay;
    const t = Math.min(Math.max(((wx - ax) * dx + (wy - ay) * dy) / (dx * dx + dy * dy), 0), 1);
    return 2 * Math.hypot(ax + t * dx - wx, ay + t * dy - wy);
  });
  return dot ?? (stroke && (world.dots.find(d => d.e === stroke.e) ?? {e: stroke.e}));
}

const move = latest(request => edit(request).catch(toast));

canvas.onpointerdown = event => {
  if (!camera.zoom) return;
  const dot = event.button === 0 ? pick(event.offsetX, event.offsetY) : null;
  const movable = dot?.x !== undefined && !document.body.classList.contains('refused');
  drag = {
    dot: movable && dot, // without one, the drag moves the view
    missed: !dot,
    from: camera.toWorld(event.offsetX, event.offsetY),
    start: [event.offsetX, event.offsetY],
    gesture: String(Math.random()), // so that the whole drag is undone at once
  };
  canvas.setPointerCapture(event.pointerId);
  if (dot) select(dot.e);
};

canvas.onpointermove = ({offsetX: x, offsetY: y}) => {
  if (!drag || !drag.moving && Math.hypot(x - drag.start[0], y - drag.start[1]) < 4) return;
  drag.moving = true;
  const [wx, wy] = camera.toWorld(x, y);
  const dx = wx - drag.from[0];
  const dy = wy - drag.from[1];
  if (drag.dot) {
    drag.to = point([drag.dot.x + dx, drag.dot.y + dy]);
    move({op: 'move', entity: drag.dot.e, component: game.position, at: drag.to, gesture: drag.gesture});
  } else {
    $('follow').checked = false;
    Object.assign(camera, {x: camera.x - dx, y: camera.y - dy});
  }
  moved();
};

canvas.onpointerup = canvas.onpointercancel = () => {
  if (drag?.missed && !drag.moving) select(null);
  drag = null;
};

canvas.addEventListener('wheel', event => {
  event.preventDefault();
  if (!camera.zoom) return;
  const before = camera.toWorld(event.offsetX, event.offsetY);
  camera.zoom = Math.min(camera.zoom * Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), 1e6);
  const after = camera.toWorld(event.offsetX, event.offsetY);
  Object.assign(camera, {x: camera.x + before[0] - after[0], y: camera.y + before[1] - after[1]});
  moved();
}, {passive: false});

tipOver(canvas, (x, y) => {
  const dot = drag ? null : pick(x, y);
  canvas.style.cursor = drag?.moving ? 'grabbing' : dot ? 'pointer' : '';
  return dot && world.tables[dot.t] ? `${dot.n ?? ''} ${dot.e}\n${tableName(world.tables[dot.t].components, 6)}` : null;
});

$('fit').onclick = fit;
game.spawnPoint = () => ($('scene').hidden ? null : point([camera.x, camera.y]));

// A reload keeps the view, which must then not be fitted again.
Object.assign(camera, keep('camera', () => ({x: camera.x, y: camera.y, zoom: camera.zoom})));
if (keep('fitted', () => fitted !== null)) fitted = game.position;
