// Drawing the scene, and finding what is drawn where. `world` is a reply of scenePoll, and `camera` is that of scene.js.
//
// The reply's fields are short. A dot has e (entity), t (table), a (angle), n (name) and p (parent).
// A stroke has e, and l (the x and y of each end).

import {$, surface} from './dom.js';
import {ink, niceStep} from './format.js';
import {game, tableColour} from './game.js';
import {drawPicture, picturedIn} from './picture.js';

export {scenePoll} from './picture.js';

const reach = 12; // how near a click must be to a dot or an outline, in pixels
const dotReach = 4; // how near it must be to a dot that lies over the picture
const largestInside = 300; // a larger outline, in pixels, is picked only by its edge, since it may enclose the whole level
const crowd = 400; // with more dots than this, they are drawn small

// hasDot reports whether a dot is drawn. An entity in the picture needs none.
const hasDot = (world, dot) => $('marks').checked && !world.pictured.has(dot.e);

// nearest returns the item with the least distance, if that is below a limit. The selected entity has a head start.
function nearest(items, limit, distance) {
  let best = null;
  for (const item of items) {
    const d = distance(item) * (item.e === game.selected ? 0.7 : 1);
    if (d < limit) {
      best = item;
      limit = d;
    }
  }
  return best?.e;
}

function distanceToStroke({l: [ax, ay, bx, by]}, x, y) {
  // t is how far along the line its nearest point lies, from 0 to 1.
  const dx = bx - ax;
  const dy = by - ay;
  const t = Math.min(Math.max(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy), 0), 1);
  return Math.hypot(ax + t * dx - x, ay + t * dy - y);
}

// enclosing returns the entity whose solid outline crosses the level of a point on both sides of it, and is the narrowest there.
function enclosing(strokes, x, y, widest) {
  const spans = new Map();
  for (const {e, faint, l: [ax, ay, bx, by]} of strokes) {
    if (faint || ay > y === by > y) continue;
    const crossing = ax + (y - ay) * (bx - ax) / (by - ay);
    const {left = crossing, right = crossing} = spans.get(e) ?? {};
    spans.set(e, {e, left: Math.min(left, crossing), right: Math.max(right, crossing)});
  }
  return nearest([...spans.values()].filter(span => span.left < x && x < span.right), widest, span => span.right - span.left);
}

// entityAt returns what a click at a pixel of the canvas picks, or null. That is the entity's dot, or just {e} if it has none.
export function entityAt(world, camera, x, y) {
  const [wx, wy] = camera.toWorld(x, y);
  const toDot = dot => Math.hypot(dot.x - wx, dot.y - wy);
  const unit = 1 / camera.zoom; // a pixel
  const onTop = world.dots.length > crowd ? [] : world.dots.filter(dot => hasDot(world, dot));
  const [drawn] = picturedIn(camera, [x, y], [x, y]);
  // Whatever stands on a tile map comes before the map, even if it has only an outline.
  const e = nearest(onTop, dotReach * unit, toDot) ??
    (drawn in world.maps ? null : drawn) ??
    nearest(world.dots.filter(dot => !drawn || !world.pictured.has(dot.e)), reach * unit, toDot) ??
    nearest(world.strokes, reach / 2 * unit, stroke => distanceToStroke(stroke, wx, wy)) ??
    enclosing(world.strokes, wx, wy, largestInside * unit) ??
    drawn;
  return e ? world.dots.find(dot => dot.e === e) ?? {e} : null;
}

// entitiesIn returns the IDs of the entities that stand or show in a rectangle of the canvas, given two opposite corners as [x, y]
// in pixels. A tile map shows under almost any rectangle, so only its position counts.
export function entitiesIn(world, camera, from, to) {
  const [ax, ay] = camera.toWorld(...from);
  const [bx, by] = camera.toWorld(...to);
  const between = (v, a, b) => Math.min(a, b) <= v && v <= Math.max(a, b);
  const standing = world.dots.filter(dot => between(dot.x, ax, bx) && between(dot.y, ay, by)).map(dot => dot.e);
  return [...new Set([...standing, ...picturedIn(camera, from, to).filter(e => !(e in world.maps))])];
}

// boundsOf returns the box around what is drawn of a selected entity, in the world: {x, y, angle, width, height}. x and y are
// the box's centre, which need not be the entity's position. It has no size if the entity is only a dot, and is null if the
// entity is not in the scene.
export function boundsOf(world, entity) {
  if (entity in world.boxes) return world.boxes[entity];
  world.dotOf ??= new Map(world.dots.map(dot => [dot.e, dot]));
  world.strokesOf ??= Map.groupBy(world.strokes.filter(stroke => !stroke.faint), stroke => stroke.e);
  const dot = world.dotOf.get(entity);
  if (!dot) return null;

  const angle = dot.a ?? 0;
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  const ends = world.strokesOf.get(entity)?.flatMap(({l}) => [l.slice(0, 2), l.slice(2)]) ?? [[dot.x, dot.y]];
  const span = values => [(Math.min(...values) + Math.max(...values)) / 2, Math.max(...values) - Math.min(...values)];
  const [along, width] = span(ends.map(([x, y]) => x * cos + y * sin));
  const [across, height] = span(ends.map(([x, y]) => y * cos - x * sin));
  return {x: along * cos - across * sin, y: along * sin + across * cos, angle, width, height};
}

// drawScene draws the scene, and returns the 2D context of the canvas, on which the caller may draw more. `selection` lists the
// selected entities.
export function drawScene(canvas, camera, world, {names, selection = [game.selected]}) {
  const {g, width, height} = surface(canvas);
  const selected = new Set(selection);
  const dots = new Map(world.dots.map(dot => [dot.e, dot]));
  const place = dot => camera.toScreen(dot.x, dot.y);
  const pictured = drawPicture(g, camera);
  if ($('marks').checked) {
    drawGrid(g, camera, width, height);
    const colours = world.tables.map(t => tableColour(t.components));
    drawStrokes(g, camera, world.strokes, selected, e => colours[dots.get(e)?.t] ?? ink.dim);
    if (world.dots.length > crowd) drawCrowd(g, world, colours, place, pictured ? 0.25 : 1);
    else drawDots(g, world, colours, place, dots);
  }

  drawSelection(g, camera, selection.map(e => boundsOf(world, e)).filter(Boolean));
  const chosen = dots.get(game.selected);
  const labelled = names ? world.dots.filter(dot => dot.n && dot !== chosen) : [];
  if (chosen) labelled.unshift(chosen);
  drawNames(g, labelled, place);
  return g;
}

// drawSelection frames each box, or rings it if it has no size.
function drawSelection(g, camera, boxes) {
  const gap = 3; // in pixels
  g.globalAlpha = 1;
  g.strokeStyle = '#fff';
  g.lineWidth = 1.5;
  for (const {x, y, angle, width, height} of boxes) {
    const [across, down] = [width, height].map(side => side * camera.zoom / 2 + gap);
    g.save();
    g.translate(...camera.toScreen(x, y));
    g.rotate(-angle);
    g.beginPath();
    if (width || height) g.rect(-across, -down, 2 * across, 2 * down);
    else g.arc(0, 0, boxes.length > crowd ? gap : 16, 0, 2 * Math.PI);
    g.stroke();
    g.restore();
  }
}

function line(g, from, to) {
  g.beginPath();
  g.moveTo(...from);
  g.lineTo(...to);
  g.stroke();
}

function drawStrokes(g, camera, strokes, selected, colourOf) {
  g.lineCap = 'round';
  for (const {e, l, faint} of strokes) {
    const faintAlpha = selected.has(e) ? 0.8 : 0.35;
    g.strokeStyle = colourOf(e);
    g.globalAlpha = faint ? faintAlpha : 1;
    g.lineWidth = faint ? 1 : 1.5;
    line(g, camera.toScreen(l[0], l[1]), camera.toScreen(l[2], l[3]));
  }
}

function drawCrowd(g, world, colours, place, alpha) {
  for (const dot of world.dots.filter(d => !world.pictured.has(d.e))) {
    const [x, y] = place(dot);
    g.fillStyle = colours[dot.t];
    g.globalAlpha = dot.off ? 0.3 : alpha;
    g.fillRect(x - 1, y - 1, 2, 2);
  }
}

// drawDots draws each dot with its heading, and a line to its parent. dots has them by entity.
function drawDots(g, world, colours, place, dots) {
  const outlined = new Set(world.strokes.map(stroke => stroke.e));
  for (const dot of world.dots) {
    const [x, y] = place(dot);
    g.fillStyle = g.strokeStyle = colours[dot.t];
    g.globalAlpha = dot.off ? 0.3 : 1;
    g.lineWidth = 1.5;
    if (hasDot(world, dot)) {
      g.beginPath();
      g.arc(x, y, outlined.has(dot.e) ? 1.5 : 3, 0, 2 * Math.PI);
      g.fill();
      if (dot.a !== undefined && !outlined.has(dot.e)) line(g, [x, y], [x + 9 * Math.cos(dot.a), y - 9 * Math.sin(dot.a)]);
    }
    if (dots.has(dot.p)) {
      g.globalAlpha = 0.3;
      g.lineWidth = 1;
      line(g, [x, y], place(dots.get(dot.p)));
    }
  }
}

// writeOver draws text with a dark edge, so that it can be read over any picture.
function writeOver(g, text, x, y) {
  g.lineJoin = 'round';
  g.lineWidth = 3;
  g.strokeStyle = ink.back;
  g.strokeText(text, x, y);
  g.fillText(text, x, y);
}

// drawNames leaves out each name that would cover an earlier one.
function drawNames(g, dots, place) {
  const taken = [];
  g.textAlign = 'center';
  for (const dot of dots) {
    const chosen = dot.e === game.selected;
    const text = (dot.n ?? dot.e).slice(0, 40);
    const half = g.measureText(text).width / 2 + 3;
    const [x, above] = place(dot);
    const y = above + (chosen ? 27 : 20);
    if (taken.some(other => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < 13)) continue;
    taken.push({x, y, half});
    g.fillStyle = chosen ? '#fff' : ink.dim;
    writeOver(g, text, x, y);
  }
}

function drawGrid(g, camera, width, height) {
  const step = niceStep(70 / camera.zoom);
  const [left, top] = camera.toWorld(0, 0);
  const label = n => String(Number((n * step).toPrecision(12)));
  for (let i = 0; i <= Math.max(width, height) / 70 + 1; i++) {
    const column = Math.ceil(left / step) + i;
    const row = Math.floor(top / step) - i;
    const [x, y] = camera.toScreen(column * step, row * step).map(Math.round);
    g.fillStyle = column ? '#8ca0c814' : '#8ca0c838';
    g.fillRect(x, 0, 1, height);
    g.fillStyle = row ? '#8ca0c814' : '#8ca0c838';
    g.fillRect(0, y, width, 1);
    g.fillStyle = ink.dim;
    writeOver(g, label(column), x + 4, height - 10);
    if (y < height - 24) writeOver(g, label(row), 6, y - 8);
  }
}
