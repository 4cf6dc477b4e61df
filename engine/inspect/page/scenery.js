// Drawing the scene, and finding what is drawn where. `world` is a reply of /api/scene, and `camera` is that of scene.js.

import {surface} from './dom.js';
import {ink, niceStep} from './format.js';
import {game, tableColour} from './game.js';

const reach = 12; // how near a click must be to a dot or an outline, in pixels

// entityAt returns what a click at a pixel of the canvas picks, or null. That is the entity's dot, or just {e} if it has none.
export function entityAt(world, camera, x, y) {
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

// entitiesIn returns the IDs of the entities in a rectangle of the canvas, given two opposite corners as [x, y] in pixels.
export function entitiesIn(world, camera, from, to) {
  const [ax, ay] = camera.toWorld(...from);
  const [bx, by] = camera.toWorld(...to);
  const between = (v, a, b) => Math.min(a, b) <= v && v <= Math.max(a, b);
  return world.dots.filter(dot => between(dot.x, ax, bx) && between(dot.y, ay, by)).map(dot => dot.e);
}

// boundsOf returns the box around what is drawn of a selected entity, in the world: {x, y, angle, width, height}. x and y are
// the box's centre, which need not be the entity's position. It has no size if the entity is only a dot, and is null if the
// entity is not in the scene.
export function boundsOf(world, entity) {
  const dot = world.dots.find(d => d.e === entity);
  return dot ? {x: dot.x, y: dot.y, angle: dot.a ?? 0, width: 0, height: 0} : null;
}

// drawScene draws the scene, and returns the 2D context of the canvas, on which the caller may draw more. `selection` lists the
// selected entities. `held` is the drag that is moving an entity, if any.
//
// The reply's fields are short. A dot has e (entity), t (table), a (angle), n (name) and p (parent).
// A stroke has e, and l (the x and y of each end).
export function drawScene(canvas, camera, world, {names, held, selection = [game.selected]}) {
  const {g, width, height} = surface(canvas);
  const colours = world.tables.map(t => tableColour(t.components));
  const selected = new Set(selection);
  const dots = new Map(world.dots.map(dot => [dot.e, dot]));
  const place = dot => (held?.dot.e === dot.e ? camera.toScreen(held.to.x, held.to.y) : camera.toScreen(dot.x, dot.y));
  const line = (from, to) => {
    g.beginPath();
    g.moveTo(...from);
    g.lineTo(...to);
    g.stroke();
  };

  drawGrid(g, camera, width, height);
  g.lineCap = 'round';
  for (const {e, l, faint} of world.strokes) {
    const chosen = selected.has(e);
    g.strokeStyle = colours[dots.get(e)?.t] ?? ink.dim;
    const faintAlpha = chosen ? 0.8 : 0.35;
    g.globalAlpha = faint ? faintAlpha : 1;
    g.lineWidth = faint ? 1 : 1.5;
    line(camera.toScreen(l[0], l[1]), camera.toScreen(l[2], l[3]));
  }

  const crowd = world.dots.length > 400;
  const outlined = new Set(world.strokes.map(stroke => stroke.e));
  for (const dot of world.dots) {
    const [x, y] = place(dot);
    g.fillStyle = g.strokeStyle = colours[dot.t];
    g.globalAlpha = dot.off ? 0.3 : 1;
    if (crowd) {
      g.fillRect(x - 1, y - 1, 2, 2);
      continue;
    }
    g.lineWidth = 1.5;
    g.beginPath();
    g.arc(x, y, outlined.has(dot.e) ? 1.5 : 3, 0, 2 * Math.PI);
    g.fill();
    if (dot.a !== undefined && !outlined.has(dot.e)) line([x, y], [x + 9 * Math.cos(dot.a), y - 9 * Math.sin(dot.a)]);
    if (dots.has(dot.p)) {
      g.globalAlpha = 0.3;
      g.lineWidth = 1;
      line([x, y], place(dots.get(dot.p)));
    }
  }

  g.globalAlpha = 1;
  g.strokeStyle = '#fff';
  g.lineWidth = 1.5;
  for (const dot of world.dots.filter(d => selected.has(d.e))) {
    g.beginPath();
    g.arc(...place(dot), 16, 0, 2 * Math.PI);
    g.stroke();
  }
  const chosen = dots.get(game.selected);
  const labelled = names ? world.dots.filter(dot => dot.n && dot !== chosen) : [];
  if (chosen) labelled.unshift(chosen);
  drawNames(g, labelled, place);
  return g;
}

// drawNames leaves out each name that would cover an earlier one.
function drawNames(g, dots, place) {
  const taken = [];
  g.textAlign = 'center';
  g.lineJoin = 'round';
  g.lineWidth = 3;
  g.strokeStyle = ink.back;
  for (const dot of dots) {
    const chosen = dot.e === game.selected;
    const text = (dot.n ?? dot.e).slice(0, 40);
    const half = g.measureText(text).width / 2 + 3;
    const [x, above] = place(dot);
    const y = above + (chosen ? 27 : 20);
    if (taken.some(other => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < 13)) continue;
    taken.push({x, y, half});
    g.fillStyle = chosen ? '#fff' : ink.dim;
    g.strokeText(text, x, y);
    g.fillText(text, x, y);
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
    g.fillStyle = column ? '#181d27' : '#2b3345';
    g.fillRect(x, 0, 1, height);
    g.fillStyle = row ? '#181d27' : '#2b3345';
    g.fillRect(0, y, width, 1);
    g.fillStyle = '#5a6479';
    g.fillText(label(column), x + 4, height - 10);
    if (y < height - 24) g.fillText(label(row), 6, y - 8);
  }
}
