// The editor of a colour: a swatch, hex text and a picker. Colours are sRGB bytes with straight alpha, as in CSS.

import {latest} from './api.js';
import {el} from './dom.js';
import {textBox} from './editors.js';

const clamp = x => Math.min(Math.max(x, 0), 1);

// bytesOf reads the game's text. A picker starts from white where there is no colour.
const bytesOf = text => (text === 'none' ? [255, 255, 255, 255] : text.padEnd(9, 'f').match(/\w\w/g).map(pair => parseInt(pair, 16)));

// textOf never gives the zero colour, which stands for a default. Like render.Color's methods, it adds a trace of blue.
function textOf(bytes) {
  const text = '#' + bytes.map(byte => byte.toString(16).padStart(2, '0')).join('');
  return text === '#00000000' ? '#00000100' : text;
}

function toRGB({hue, saturation, value}) {
  return [5, 3, 1].map(n => {
    const k = (n + hue * 6) % 6;
    return Math.round(255 * value * (1 - saturation * clamp(Math.min(k, 4 - k))));
  });
}

// toHSV takes from `before` what a grey or black does not determine.
function toHSV([r, g, b], before) {
  const most = Math.max(r, g, b);
  const range = most - Math.min(r, g, b);
  const sixths = most === r ? (g - b) / range + 6 : most === g ? (b - r) / range + 2 : (r - g) / range + 4;
  return {hue: range ? sixths % 6 / 6 : before.hue, saturation: most ? range / most : before.saturation, value: most / 255};
}

// colourEditor's element has the picker as its `panel`, which goes under the row.
export function colourEditor(first, field) {
  const asText = node => ({name: node.name, kind: 'colour', text: node.colour});
  const input = textBox(asText(first), field);
  const swatch = el('button.paint.edits', {ariaLabel: 'Pick a colour', ariaExpanded: false});
  const panel = el('div.picker.edits', {hidden: true});
  let bytes = bytesOf(first.colour);
  let hsv = toHSV(bytes, {hue: 0, saturation: 0});
  let gesture = null; // names the drag that is under way, whose edits are undone together
  let lastSent = null; // the latest edit, until the game has answered it

  const send = latest(async request => {
    await field.change(request);
    if (lastSent === request) lastSent = null;
  });
  function draw() {
    const shares = {hue: hsv.hue, saturation: hsv.saturation, value: hsv.value, alpha: bytes[3] / 255};
    for (const [name, share] of Object.entries(shares)) panel.style.setProperty('--' + name, share);
    panel.style.setProperty('--solid', textOf([...bytes.slice(0, 3), 255]));
  }
  function setHSV(change) {
    Object.assign(hsv, change);
    bytes = [...toRGB(hsv), bytes[3]];
  }

  // addArea adds a part of the picker. get and set convert between the colour and a point, from [0, 0] to [1, 1].
  function addArea(name, label, get, set) {
    const area = el('div.' + name, {tabIndex: 0, role: 'slider', ariaLabel: label}, el('i'));
    const moveTo = (x, y) => {
      if (document.body.matches('.refused, .gone')) return;
      set(clamp(x), clamp(y));
      draw();
      lastSent = {text: textOf(bytes), gesture: gesture ?? ''};
      send(lastSent);
    };
    area.onpointermove = event => {
      const box = area.getBoundingClientRect();
      if (gesture) moveTo((event.clientX - box.x) / box.width, (event.clientY - box.y) / box.height);
    };
    area.onpointerdown = event => {
      if (event.button !== 0) return;
      gesture = 'colour ' + Math.random();
      area.setPointerCapture(event.pointerId);
      area.onpointermove(event);
    };
    area.onlostpointercapture = area.onpointerup = () => { gesture = null; };
    area.onkeydown = event => {
      const direction = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]}[event.key];
      if (!direction) return;
      event.preventDefault();
      event.stopPropagation();
      moveTo(...get().map((at, axis) => at + direction[axis] * (event.shiftKey ? 0.1 : 0.01)));
    };
    panel.append(area);
  }
  addArea('shade', 'Saturation and brightness', () => [hsv.saturation, 1 - hsv.value], (x, y) => setHSV({saturation: x, value: 1 - y}));
  addArea('hue', 'Hue', () => [hsv.hue, 0], x => setHSV({hue: x}));
  addArea('alpha', 'Alpha', () => [bytes[3] / 255, 0], x => { bytes[3] = Math.round(255 * x); }); // the other bytes stay exact

  swatch.onclick = () => {
    panel.hidden = !panel.hidden;
    swatch.ariaExpanded = !panel.hidden;
    panel.scrollIntoView({block: 'nearest'});
  };
  return el('div.editor', swatch, input, {panel, update(node) {
    input.update(asText(node));
    swatch.classList.toggle('none', node.colour === 'none');
    swatch.style.setProperty('--colour', node.colour === 'none' ? 'transparent' : node.colour);
    if (gesture || lastSent) return;
    bytes = bytesOf(node.colour);
    if (toRGB(hsv).some((byte, i) => byte !== bytes[i])) hsv = toHSV(bytes, hsv);
    draw();
  }});
}
