// Capturing a CPU profile, and its flame graph.

import {send} from './api.js';
import {$, download, el, fitText, setText, surface, tipOver, toast} from './dom.js';
import {colour, duration, ink, percent} from './format.js';
import {within} from './treemap.js';

const canvas = $('flame');
const rowHeight = 20;
let profile = null; // the latest capture
let focus = []; // the path from the root to the frame that is shown at full width
let boxes = []; // as they were drawn last, for the pointer

$('capture').onclick = async () => {
  const seconds = $('capture-seconds').value;
  $('capture').disabled = true;
  setText($('profile-note'), `Capturing for ${seconds} s…`);
  try {
    profile = await (await send('debug/pprof/flame?seconds=' + seconds)).json();
    setText($('profile-note'), `${duration(profile.root.nanos)} of processor time in ${duration(profile.nanos)}. Click a function to look inside it.`);
    $('download-profile').disabled = false;
    $('profile-result').hidden = false;
    $('no-profile').hidden = true;
    show([profile.root]);
  } catch (error) {
    setText($('profile-note'), error.message);
  }
  $('capture').disabled = false;
};

$('download-profile').onclick = () => download('cpu.pprof', Uint8Array.from(atob(profile.file), c => c.charCodeAt(0)));

$('copy-command').onclick = async () => {
  const token = new URL(import.meta.url).pathname.split('/')[1];
  const command = `go tool pprof -http : "${location.origin}/debug/pprof/profile?seconds=10&token=${token}"`;
  try {
    await navigator.clipboard.writeText(command);
    toast('Copied');
  } catch {
    prompt('Copy this command', command);
  }
};

// show draws the last frame of a path from the root, at full width.
function show(path) {
  focus = path;
  const {g, width, height} = surface(canvas);
  const systems = [...profile.root.children ?? []].sort((a, b) => b.nanos - a.nanos);
  boxes = [];
  const draw = (path, x, y, w) => {
    const frame = path.at(-1);
    const outside = path.length < 2 || path[1].name === 'outside systems';
    boxes.push({x, y, w, h: rowHeight, path});
    g.fillStyle = outside ? '#66718a' : colour(systems.indexOf(path[1]));
    g.globalAlpha = path.length === 2 ? 0.95 : frame.name.startsWith('runtime') ? 0.2 : 0.38;
    g.fillRect(x, y, Math.max(w - 1, 0.5), rowHeight - 1);
    g.globalAlpha = 1;
    g.fillStyle = path.length === 2 && !outside ? ink.back : ink.text;
    fitText(g, frame.name, x + 5, y + rowHeight / 2, w - 9);
  };
  const descend = (path, x, y, w) => {
    if (y + rowHeight > height || w < 0.5) return;
    draw(path, x, y, w);
    for (const child of [...path.at(-1).children ?? []].sort((a, b) => b.nanos - a.nanos)) {
      const share = w * child.nanos / path.at(-1).nanos;
      descend([...path, child], x, y + rowHeight, share);
      x += share;
    }
  };
  // Above the focused frame stand the root and the frame's caller, to go back by.
  const above = [...new Set([1, path.length - 1])].filter(n => n > 0 && n < path.length);
  above.forEach((n, i) => draw(path.slice(0, n), 0, i * rowHeight, width));
  descend(path, 0, above.length * rowHeight, width);
  listFunctions(path.at(-1));
}

// listFunctions lists the functions under a frame by their own time. A recursive function's
// total counts only its outermost calls.
function listFunctions(top) {
  const functions = new Map();
  const callers = new Set();
  function visit(frame) {
    const f = functions.get(frame.name) ?? {name: frame.name, own: 0, all: 0};
    const outermost = !callers.has(frame.name);
    functions.set(frame.name, f);
    f.own += (frame.children ?? []).reduce((left, child) => left - child.nanos, frame.nanos);
    if (outermost) f.all += frame.nanos;
    callers.add(frame.name);
    frame.children?.forEach(visit);
    if (outermost) callers.delete(frame.name);
  }
  visit(top);

  const heaviest = [...functions.values()].filter(f => f.own > 0).sort((a, b) => b.own - a.own).slice(0, 50);
  $('functions').replaceChildren(...heaviest.map(f => {
    const share = percent(f.own / top.nanos);
    return el('div.function-row', el('code', {title: f.name}, f.name), el('span', duration(f.own)),
      el('span', el('i.meter', {'--share': share}), el('span', share)), el('span.dim', duration(f.all)));
  }));
}

const under = (x, y) => boxes.find(box => within(box, x, y))?.path;
canvas.onclick = event => show(under(event.offsetX, event.offsetY) ?? focus);
addEventListener('resize', () => profile && !$('profile').hidden && show(focus));
tipOver(canvas, (x, y) => {
  const frame = under(x, y)?.at(-1);
  return frame && `${frame.name}\n${duration(frame.nanos)}, ${percent(frame.nanos / (profile.root.nanos || 1))} of all`;
});
