// The schedule, with each system's time and switch.

import {call, Poll} from './api.js';
import {drawChart, drawSpark} from './chart.js';
import {$, el, setText} from './dom.js';
import {duration} from './format.js';
import {act} from './game.js';

let rows = null; // a promise of the schedule's rows, which are built once

export const systems = new Poll('systems', 150, () => ({}), async ({nanos, on, ticks}) => {
  rows ??= call('schedule').then(build, () => { rows = null; });
  const list = await rows ?? [];
  const length = nanos.length / on.length;
  const series = list.map((row, i) => {
    const values = Array.from({length}, (_, tick) => nanos[tick * on.length + i]);
    return {name: row.name, values, mean: values.reduce((a, b) => a + b, 0) / (length || 1), worst: Math.max(...values, 0)};
  });
  drawChart(series, ticks);
  list.forEach((row, i) => row.update(series[i], on[i], ticks));
});

// build makes a row for each system, under its phase and in its wave's bracket.
function build(schedule) {
  const list = schedule.map((system, i) => {
    const before = schedule[i - 1];
    const row = makeRow(system, i);
    if (system.Phase !== before?.Phase) $('schedule').append(el('div.phase', {phase: system.Phase}, system.Phase, !system.Simulated && el('span.dim', ' · presentation')));
    // A later system may join an earlier wave, if it conflicts with nothing in between.
    const wave = [...$('schedule').querySelectorAll('.wave')].find(w => w.phase === system.Phase && w.number === system.Wave);
    if (wave) {
      Object.assign(wave, {className: 'wave shared', title: 'These systems may run at the same time'}).append(row);
    } else {
      row.firstChild.append(system.Wave);
      $('schedule').append(el('div.wave', {phase: system.Phase, number: system.Wave}, row));
    }
    return row;
  });
  $('schedule').append(...[...$('schedule').children].filter(node => node.phase === 'Startup')); // Startup goes last, since it never runs again
  return list;
}

// access makes the label of something that a system reads or writes. Pointing at it marks all labels of the same thing.
function access(name, write) {
  const short = name.replace(/^(resource|events|state) /, '').replace(/\w+\./g, '');
  const sign = {events: '↯ ', resource: '◆ ', state: '◆ '}[name.split(' ')[0]] ?? '';
  const mark = same => () => {
    for (const other of document.querySelectorAll('#schedule .access')) other.classList.toggle('same', same && other.about === name);
  };
  return el(write ? 'b.access.write' : 'b.access', {about: name, title: `${write ? 'Writes' : 'Reads'} ${name}`, onpointerenter: mark(true), onpointerleave: mark(false)}, sign + short);
}

function makeRow(system, index) {
  const name = system.Name.replace(/^main\.|\(\*?[^)]*\)\.|[\w.~-]+\//g, '');
  const when = (system.When ?? []).join(', ');
  const on = el('input.switch.edits', {type: 'checkbox', ariaLabel: name, onchange: () => act({op: 'switch', system: index, on: on.checked})});
  const spark = el('canvas');
  const mean = el('span');
  const worst = el('span.dim');
  const row = el('div.system-row', {name}, el('span.dim'), on,
    el('span.name', {title: `${system.Name}\n${when}`}, name, when && el('small.dim', when)),
    el('span', (system.Writes ?? []).map(n => access(n, true)), (system.Reads ?? []).map(n => access(n, false))),
    el('div.plot', spark), mean, worst);
  row.update = (series, enabled, ticks) => {
    on.checked = enabled;
    row.classList.toggle('off', !enabled);
    setText(mean, series.worst ? duration(series.mean) : '');
    setText(worst, series.worst ? duration(series.worst) : 'idle');
    const {top, bottom} = row.getBoundingClientRect();
    if (bottom > 0 && top < innerHeight) drawSpark(spark, series, ticks);
  };
  return row;
}
