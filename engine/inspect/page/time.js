// The status, and the bar that pauses, steps and rewinds.

import {call, latest, Poll, refreshAll} from './api.js';
import {showBanners} from './banners.js';
import {$, setText, surface, toast} from './dom.js';
import {count, duration, ink} from './format.js';
import {gone} from './presence.js';

const slider = $('slider');
let now = null; // the latest status
let held = false; // the pointer is down on the slider
let seeks = 0; // how many are under way
let waiting = 0; // how many uses of the controls have not been answered
let answered = 0; // how many have
let queue = Promise.resolve();

// A status that was asked for before a control's answer may be older than that answer.
export const status = new Poll('status', 100, () => ({answered}), (s, asked) => asked.answered === answered && show(s));

function describeState(s) {
  const past = (s.last - s.position) * s.period;
  if (gone) return 'Game has gone';
  if (past > 0) return `${past.toFixed(2)} s back`;
  if (s.over) return 'Ended';
  return s.paused ? 'Paused' : 'Running';
}

function show(s) {
  now = s;
  document.title = `${s.game} · Colonnade inspector`;
  for (const [name, on] of Object.entries({paused: s.paused || s.over, refused: s.refusal})) document.body.classList.toggle(name, !!on);
  setText($('game'), s.game);
  setText($('tick'), count(BigInt(s.tick)));
  setText($('state'), describeState(s));

  $('refusal').hidden = !s.refusal;
  setText($('refusal'), (s.refusal ?? '').replace(/^[^:]*/, 'Read-only'));
  for (const [id, verb] of [['undo', 'Undo'], ['redo', 'Redo']]) Object.assign($(id), {disabled: !s[id], title: `${verb} ${s[id] ?? ''}`});
  for (const id of ['speed', 'quit']) $(id).disabled = s.locked;
  for (const id of ['play', 'step']) $(id).disabled = s.locked || s.over && !waiting;
  $('back').disabled = s.position === s.first && !waiting;
  if (document.activeElement !== $('speed')) $('speed').value = s.speed;

  showBanners(s);

  if (!held && !seeks) Object.assign(slider, {min: s.first, max: s.last, value: s.position, disabled: s.first === s.last});
  drawBars(s);
}

// drawBars draws the ticks' lengths and the marks of edits behind the slider.
function drawBars(s) {
  const {g, width, height} = surface($('timeline-bars'));
  const bars = s.bars ?? [];
  const worst = Math.max(...bars, 1);
  const pitch = (width - 6) / bars.length;
  const length = Math.max(s.last - s.first, 1);
  const xOf = position => 3 + (width - 6) * (position - s.first) / length;
  bars.forEach((took, i) => {
    const x = 3 + i * pitch;
    const tall = 2 + (height - 18) * Math.sqrt(took / worst);
    g.fillStyle = x > xOf(s.position) ? '#2a3140' : took > s.period * 1e9 ? ink.hot : '#3f6299';
    g.fillRect(x, height - 2 - tall, Math.max(pitch - 2, 1), tall);
  });
  g.fillStyle = ink.warm;
  for (const mark of s.marks ?? []) g.fillRect(xOf(mark) - 1, 14, 2, height - 16);
  g.fillStyle = ink.dim;
  g.font = g.font.replace('11px', '10px');
  const lack = s.locked ? 'the peers share one clock' : s.noHistory;
  $('timeline').title = lack ? `No rewinding: ${lack}` : '';
  g.fillText(lack ? `No rewinding: ${lack}` : `−${((s.last - s.first) * s.period).toFixed(1)} s`, 10, 9);
  g.textAlign = 'right';
  if (bars.length > 1) g.fillText(`longest tick ${duration(worst)}`, width - 12, 9);
}

// control uses a time control after those that are under way, so that no quick press is lost. request() is called when its
// turn has come, and so sees the status that the earlier ones have left.
function control(request) {
  waiting++;
  for (const id of ['back', 'step']) $(id).disabled = !!now?.locked; // either may be possible after this one
  queue = queue.then(async () => {
    const reply = await call('time', request()).catch(toast);
    waiting--;
    answered++;
    if (reply) show(reply);
    refreshAll();
  });
  return queue;
}

// busy reports whether a control is under way. A key that is held down waits for that, or it would run ahead of the game.
export const busy = () => waiting > 0;

const seek = latest(async position => {
  seeks++;
  await control(() => ({action: 'seek', position}));
  seeks--;
});

slider.onpointerdown = () => {
  held = true;
  control(() => ({action: 'pause'})); // or the past would slide away under the pointer
};
addEventListener('pointerup', () => { held = false; });
slider.oninput = () => seek(slider.valueAsNumber);
$('play').onclick = () => control(() => ({action: now?.paused ? 'play' : 'pause'}));
$('step').onclick = () => control(() => ({action: 'step'}));
$('back').onclick = () => control(() => ({action: 'back'}));
$('quit').onclick = () => confirm('End the game?') && call('time', {action: 'quit'}).catch(() => {}); // it may end before it replies
$('speed').onchange = ({target}) => {
  const speed = Number(target.value);
  control(() => ({action: 'speed', speed}));
  target.blur();
};
