// The pointer and the keys in the scene: selecting, dragging the selection or its handles, nudging, and panning.

import {call} from './api.js';
import {$, toast} from './dom.js';
import {niceStep} from './format.js';
import {game, select} from './game.js';
import {Gesture} from './gesture.js';
import {stepFor, toggleGrid} from './grid.js';
import {HandleDrag} from './handles.js';
import {isShortcut, selectSome, toggle} from './selection.js';

const canvas = $('scene-canvas');
const slack = 4; // how far the pointer may travel in a click, in pixels
const panStep = 40; // of an arrow key, in pixels
const directions = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1]};

const float32 = x => Math.min(Math.max(x, -3e38), 3e38);
export const point = ([x, y]) => ({x: float32(x), y: float32(y)});

export function pixelOf(event) {
  const {left, top} = canvas.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

// Pointer listens to the scene. `view` is from scene.js: its camera, pick, isMap, drawnIn, pan and draw.
export class Pointer {
  // press is set while a button is down. Once the pointer has travelled, it is `moving`: it pans, has a `drag` (a
  // HandleDrag), or spans a rectangle from `from` to `to`, which are in the world.
  press = null;
  #nudge = null; // the gesture of the arrow key that is held
  #view;

  constructor(view) {
    this.#view = view;
    for (const node of [canvas, $('handles')]) {
      node.onpointerdown = event => this.#down(event);
      node.oncontextmenu = event => event.preventDefault();
    }
    canvas.onpointermove = event => this.#move(event);
    canvas.onpointerup = event => this.#up(event);
    canvas.onlostpointercapture = () => this.press && this.#cancel(); // the browser has taken the pointer before its release
    addEventListener('keydown', event => this.#key(event), {capture: true}); // before the keys of selection.js
  }

  // rectangle returns two corners of the rectangle that is being dragged, in pixels, or null.
  rectangle() {
    const {moving, pans, drag, from, to} = this.press ?? {};
    return moving && !pans && !drag ? [from, to].map(corner => this.#view.camera.toScreen(...corner)) : null;
  }

  #down(event) {
    const {camera, pick, isMap} = this.#view;
    if (!camera.zoom || this.press) return;
    const pixel = pixelOf(event);
    const pans = event.button !== 0 || event.altKey;
    const entity = pans ? null : pick(...pixel)?.e;
    const handle = event.target.closest('[data-op]')?.dataset;
    const adds = event.shiftKey || event.ctrlKey || event.metaKey;
    // A tile map lies under everything, so a drag on it spans a rectangle until a click has selected it.
    const held = isMap(entity) && !game.selection.includes(entity) ? null : entity;
    const grip = event.shiftKey ? null : handle ?? (held && {op: 'shift', held});
    this.press = {id: event.pointerId, pixel, from: camera.toWorld(...pixel), pans, entity, adds, grip, onHandle: !!handle};
    canvas.setPointerCapture(event.pointerId);
    if (held && !handle && !adds && !game.selection.includes(held)) select(held);
  }

  #move(event) {
    const {press} = this;
    const {camera, pan, draw} = this.#view;
    if (event.pointerId !== press?.id) return;
    const [x, y] = pixelOf(event);
    if (!press.moving && Math.hypot(x - press.pixel[0], y - press.pixel[1]) < slack) return;
    if (!press.moving && press.grip && !press.pans) {
      if (press.grip.held && !game.selection.includes(press.entity)) select(press.entity);
      press.drag = new HandleDrag(press.grip, camera, press.from);
    }
    press.moving = true;
    press.to = camera.toWorld(x, y);
    if (press.pans) return pan(press.from[0] - press.to[0], press.from[1] - press.to[1]);
    press.drag?.update(press.to, event.ctrlKey || event.metaKey);
    draw();
  }

  #up(event) {
    const {press} = this;
    if (event.pointerId !== press?.id) return;
    const rectangle = this.rectangle();
    this.press = null;
    this.#view.draw();
    if (rectangle) this.#selectWithin(press, this.#view.drawnIn(...rectangle));
    if (press.moving || press.pans) return;

    // A click goes through a handle to the entity under it.
    if (press.entity && press.adds) toggle(press.entity);
    else if (press.entity) select(press.entity);
    else if (!press.adds && !press.onHandle) select(null);
  }

  // #selectWithin selects what is drawn in a rectangle. Since the scene may be a sample, it also asks the game what is there.
  async #selectWithin({from, to, adds}, drawn) {
    const corner = pick => point([pick(from[0], to[0]), pick(from[1], to[1])]);
    try {
      const placed = await call('within', {box: {min: corner(Math.min), max: corner(Math.max)}, by: game.position});
      selectSome([...drawn, ...placed], adds);
    } catch (error) {
      toast(error);
    }
  }

  #cancel() {
    this.press?.drag?.gesture.cancel();
    this.press = null;
    this.#view.draw();
  }

  #key(event) {
    if (this.press) { // no other edit may come in the middle of a drag
      event.preventDefault();
      event.stopPropagation();
      if (event.key === 'Escape') this.#cancel();
      return;
    }
    const {camera, pan, draw} = this.#view;
    if ($('scene').hidden || !camera.zoom || !isShortcut(event) || event.ctrlKey || event.metaKey) return;
    const direction = directions[event.key];
    if (event.key.toLowerCase() === 'g') {
      toggleGrid();
      draw();
    }
    if (!direction) return;
    event.preventDefault();
    if (game.selected) this.#nudgeBy(direction, event);
    else pan(...direction.map(d => d * panStep / camera.zoom));
  }

  // #nudgeBy moves the selection by a cell of the grid, or by about a pixel. A key that is held makes one gesture.
  #nudgeBy([x, y], {repeat, shiftKey}) {
    const {camera} = this.#view;
    const distance = (stepFor('shift', camera) || niceStep(1 / camera.zoom)) * (shiftKey ? 10 : 1);
    if (!repeat || !this.#nudge) this.#nudge = {gesture: new Gesture('shift'), x: 0, y: 0};
    const nudge = this.#nudge;
    nudge.x += x * distance;
    nudge.y += y * distance;
    nudge.gesture.update({offset: {x: nudge.x, y: nudge.y}});
  }
}
