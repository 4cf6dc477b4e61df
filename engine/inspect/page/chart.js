// Charts of time by system.

import {$, el, rebuild, surface, tipOver} from './dom.js';
import {colour, duration, ink, niceStep} from './format.js';

const canvas = $('chart');
const named = 7; // how many systems get a colour of their own
const margin = 52; // for the axis, in pixels
const other = '#4a5468'; // the colour of the rest
const slots = Array(named).fill(null); // a system keeps its colour for as long as it stays among the heaviest
let stack = []; // the series that were drawn last, from the bottom up
let capacity = 1; // how many ticks the chart has room for

// drawChart stacks the heaviest systems' times, tick by tick. Each series has a name, values, a mean and a worst.
export function drawChart(series, ticks) {
  const heaviest = series.filter(s => s.worst > 0).sort((a, b) => b.mean - a.mean).slice(0, named);
  const indices = heaviest.map(s => series.indexOf(s));
  slots.forEach((index, slot) => { if (!indices.includes(index)) slots[slot] = null; });
  for (const index of indices) {
    if (!slots.includes(index)) slots[slots.indexOf(null)] = index;
    series[index].colour = colour(slots.indexOf(index));
  }
  const length = series[0]?.values.length ?? 0;
  const rest = series.filter(s => !s.colour);
  const total = (list, name) => ({
    name, colour: other, mean: list.reduce((t, s) => t + s.mean, 0),
    values: Array.from({length}, (_, i) => list.reduce((t, s) => t + s.values[i], 0)),
  });
  const all = total(series, 'All systems, a tick');
  stack = [...heaviest, total(rest, 'the rest')];
  capacity = ticks;

  // Rare stalls are cut off, and not allowed to flatten everything else.
  const usual = [...all.values].sort((a, b) => a - b)[Math.floor(length * 0.9)] || 1000;
  const {g, width, height} = surface(canvas);
  const step = niceStep(usual / 3);
  const top = step * Math.ceil(1.4 * usual / step);
  const yOf = nanos => height - 6 - (height - 12) * Math.min(nanos / top, 1);
  const pitch = (width - margin) / ticks;
  g.textAlign = 'right';
  for (let level = 0; level <= top; level += step) {
    g.fillStyle = ink.line;
    g.fillRect(margin, Math.round(yOf(level)), width, 1);
    g.fillStyle = ink.dim;
    g.fillText(level ? duration(level).replace('.0 ', ' ') : '0', margin - 8, yOf(level));
  }
  const below = Array(length).fill(0);
  const xOf = i => Math.round(width - (length - i) * pitch);
  g.globalAlpha = 0.85;
  for (const s of stack) {
    g.fillStyle = s.colour;
    s.values.forEach((nanos, i) => {
      g.fillRect(xOf(i), yOf(below[i] + nanos), xOf(i + 1) - xOf(i), yOf(below[i]) - yOf(below[i] + nanos));
      below[i] += nanos;
    });
  }
  const legend = [all, ...stack].map(s => [s !== all && s.colour, s.name, duration(s.mean)]);
  rebuild($('chart-legend'), legend, () => legend.map(([c, name, time]) => el('div.line', c && el('i.swatch', {'--colour': c}), el('span', name), time)));
}

// drawSpark draws one system's times in the small chart of its row.
export function drawSpark(spark, series, ticks) {
  const {g, width, height} = surface(spark);
  const pitch = width / ticks;
  g.fillStyle = series.colour ?? ink.dim;
  series.values.forEach((nanos, i) => {
    const tall = height * nanos / series.worst;
    if (nanos > 0) g.fillRect(width - (series.values.length - i) * pitch, height - Math.max(tall, 1), Math.max(pitch, 0.6), height);
  });
}

tipOver(canvas, x => {
  const width = canvas.clientWidth;
  const ago = Math.floor((width - x) / (width - margin) * capacity);
  const i = (stack[0]?.values.length ?? 0) - 1 - ago;
  if (i < 0 || ago < 0) return null;
  const times = stack.filter(s => s.values[i]).map(s => `${s.name}: ${duration(s.values[i])}`);
  return [`${ago} ${ago === 1 ? 'tick' : 'ticks'} ago`, ...times].join('\n');
});
