// Drawing the scene.

import {surface} from './dom.js';
import {ink, niceStep} from './format.js';
import {game, tableColour} from './game.js';

// drawScene draws a reply of /api/scene. `held` is the drag that is moving an entity, if any.
//
// The reply's fields are short. A dot has e (entity), t (table), a (angle), n (name) and p (parent).
// A stroke has e, and l (the x and y of each end).
export function drawScene(canvas, camera, world, {names, held}) {
  const {g, width, height} = surface(canvas);
  const colours = world.tables.map(t => tableColour(t.components));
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
    const chosen = e === game.selected;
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
  const chosen = dots.get(game.selected);
  if (chosen) {
    g.strokeStyle = '#fff';
    g.lineWidth = 1.5;
    g.beginPath();
    g.arc(...place(chosen), 16, 0, 2 * Math.PI);
    g.stroke();
  }
  const labelled = names ? world.dots.filter(dot => dot.n && dot !== chosen) : [];
  if (chosen) labelled.unshift(chosen);
  drawNames(g, labelled, place);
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
