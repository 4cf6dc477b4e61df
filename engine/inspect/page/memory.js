// Tables and chunks, to scale.

import {Poll} from './api.js';
import {$, el, fitText, rebuild, reconcile, setText, surface, tipOver} from './dom.js';
import {bytes, colour, count, ink, percent, plural} from './format.js';
import {tableName, typeOf} from './game.js';
import {showTable} from './list.js';
import {tiles, treemap, within} from './treemap.js';

const canvas = $('memory-map');
const noticeable = 0.005; // moves a tick
let chunks = []; // as they were drawn last, for the tooltip

const rate = n => (n < noticeable ? '0' : n < 10 ? n.toFixed(2) : count(Math.round(n)));
const sum = (items, of) => items.reduce((total, item) => total + of(item), 0);

// columnsOf returns each column's bytes in one row.
function columnsOf(table) {
  const columns = table.components.map(id => ({name: typeOf(id).short, size: typeOf(id).size, colour: colour(id)}));
  columns.unshift({name: 'entity', size: 8, colour: ink.dim});
  columns.push({name: 'stamps and switches', size: table.bytes / table.capacity - sum(columns, c => c.size), colour: '#66718a'});
  return columns.filter(c => c.size > 0);
}

export const memory = new Poll('memory', 250, () => ({}), reply => {
  const tables = reply.tables.filter(t => t.bytes > 0).map(t => ({...t, columns: columnsOf(t)}));
  const figures = [
    [bytes(reply.bytes), 'in all'],
    [bytes(sum(tables, t => t.bytes)), 'in tables'],
    [bytes(sum(tables, t => t.bytes * (1 - t.rows / t.capacity))), 'in spare rows'],
    [count(sum(tables, t => t.rows)), 'entities'],
    [count(reply.count), reply.count > reply.tables.length ? `tables; the largest ${reply.tables.length} are shown` : 'tables'],
    [count(reply.chunks), 'chunks'],
    [percent(reply.fill), 'full'],
    [rate(sum(tables, t => t.in)), 'arrivals a tick'],
  ];
  rebuild($('memory-figures'), figures, () => figures.map(([n, what]) => el('div', el('b', n), el('span', what))));
  drawMap(tables, reply.chunkRows);
  reconcile($('tables'), tables, t => 'table ' + t.components, makeRow);
});

function drawMap(tables, chunkRows) {
  const {g, width, height} = surface(canvas);
  const hottest = tables.flatMap(t => t.moves ?? []).reduce((a, b) => Math.max(a, b), 0);
  chunks = [];
  treemap(tables.map(t => t.bytes), {x: 0, y: 0, w: width, h: height}).forEach((cell, i) => {
    const table = tables[i];
    const gap = Math.min(2, cell.w / 6, cell.h / 6);
    const inner = {x: cell.x + gap, y: cell.y + gap, w: cell.w - 2 * gap, h: cell.h - 2 * gap};
    tiles(table.chunks, inner).forEach((tile, n) => {
      const capacity = Math.min(table.capacity, chunkRows);
      const rows = Math.min(Math.max(table.rows - n * chunkRows, 0), capacity);
      chunks.push({...tile, table, n, capacity, rows, moves: table.moves?.[n] ?? 0});
      drawChunk(g, chunks.at(-1), hottest);
    });
    if (inner.w > 70 && inner.h > 30) {
      const text = `${bytes(table.bytes)}  ·  ${tableName(table.components)}`;
      const room = Math.min(g.measureText(text).width, inner.w - 22);
      g.fillStyle = ink.back + 'e0';
      g.beginPath();
      g.roundRect(inner.x + 5, inner.y + 5, room + 12, 20, 4);
      g.fill();
      g.fillStyle = ink.text;
      fitText(g, text, inner.x + 11, inner.y + 15.5, room);
    }
  });
}

// drawChunk draws a stripe for each column, dims the spare rows, and outlines a chunk whose rows move.
function drawChunk(g, chunk, hottest) {
  const gap = Math.min(1, chunk.w / 8);
  const w = chunk.w - 2 * gap;
  const h = chunk.h - 2 * gap;
  const top = chunk.y + gap;
  const {columns} = chunk.table;
  const rowBytes = sum(columns, c => c.size);
  const used = h * chunk.rows / chunk.capacity;
  let x = chunk.x + gap;
  for (const column of columns) {
    const wide = w * column.size / rowBytes;
    const drawn = wide > 5 ? wide - 1 : wide;
    g.fillStyle = column.colour;
    g.globalAlpha = 0.62;
    g.fillRect(x, top, drawn, used);
    g.globalAlpha = 0.12;
    g.fillRect(x, top + used, drawn, h - used);
    if (h > 56 && wide > g.measureText(column.name).width + 10) {
      g.globalAlpha = used > h - 18 ? 1 : 0.6;
      g.fillStyle = ink.text;
      g.fillText(column.name, x + 5, top + h - 10);
    }
    x += wide;
  }
  g.fillStyle = ink.back;
  g.globalAlpha = 0.25;
  if (h / chunk.capacity >= 5) { // there is room for a line between rows
    for (let row = 1; row < chunk.capacity; row++) g.fillRect(chunk.x, top + h * row / chunk.capacity, chunk.w, 1);
  }
  if (chunk.moves >= noticeable) {
    g.globalAlpha = Math.sqrt(chunk.moves / hottest);
    g.strokeStyle = ink.hot;
    g.lineWidth = Math.min(3, w / 6);
    g.strokeRect(chunk.x + gap + g.lineWidth / 2, top + g.lineWidth / 2, w - g.lineWidth, h - g.lineWidth);
  }
  g.globalAlpha = 1;
}

function makeRow({components}) {
  const name = el('div.table-name');
  const columns = el('div.columns');
  const meter = el('i.meter');
  const cells = Array.from({length: 5}, () => el('span'));
  const [rows, chunkCount, fill, size, moves] = cells;
  const node = el('div.table-row', {title: 'List its entities', onclick: () => showTable(components)},
    el('div', name, columns), rows, chunkCount, el('span', meter, fill), size, moves);
  node.update = t => {
    rebuild(name, [tableName(components, 12), t.example], () => [tableName(components, 12), el('span.dim', t.example && ` · such as ${t.example}`)]);
    rebuild(columns, [t.columns, t.capacity], () => t.columns.map(c => {
      const part = el('span.chip', {'--colour': c.colour, title: `${c.name}: ${bytes(c.size)} a row, ${bytes(c.size * t.capacity)} in all`});
      part.style.flexGrow = c.size;
      if (c.size / (t.bytes / t.capacity) > 0.04) part.append(c.name, el('small', bytes(c.size * t.capacity)));
      return part;
    }));
    const share = t.rows / t.capacity;
    meter.style.setProperty('--share', percent(share));
    meter.style.setProperty('--colour', share < 0.5 ? ink.warm : '');
    [count(t.rows), count(t.chunks), percent(share), bytes(t.bytes), `${rate(t.in)} / ${rate(t.out)}`].forEach((text, i) => setText(cells[i], text));
    moves.className = Math.max(t.in, t.out) >= noticeable ? 'hot' : 'dim';
  };
  return node;
}

// columnAt returns the column whose stripe lies at a fraction of a chunk's width.
function columnAt(columns, fraction) {
  let offset = fraction * sum(columns, c => c.size);
  for (const column of columns) {
    offset -= column.size;
    if (offset <= 0) return column;
  }
  return columns.at(-1);
}

tipOver(canvas, (x, y) => {
  const chunk = chunks.find(c => within(c, x, y));
  if (!chunk) return null;
  const {table} = chunk;
  const column = columnAt(table.columns, (x - chunk.x) / chunk.w);
  return `${tableName(table.components, 12)}\nChunk ${chunk.n + 1} of ${count(table.chunks)}: ${count(chunk.rows)} of ${plural(chunk.capacity, 'row')}\n` +
    `${column.name}: ${bytes(column.size)} a row, ${bytes(column.size * chunk.capacity)} here\n${rate(chunk.moves)} rows move a tick`;
});

canvas.onclick = ({offsetX, offsetY}) => {
  const chunk = chunks.find(c => within(c, offsetX, offsetY));
  if (!chunk) return;
  $('tip').hidden = true;
  showTable(chunk.table.components);
};
