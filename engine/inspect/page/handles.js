// The handles that move, turn and scale the selection. They sit at its centre, and keep their size whatever the zoom.
// Each is an element of index.html that names its edit in data-op, and perhaps one axis in data-axis.

import {$, setText} from './dom.js';
import {Gesture} from './gesture.js';
import {stepFor} from './grid.js';
import {pivot} from './selection.js';

const handles = $('handles');
const smallestFactor = 0.01; // a drag through the centre does not mirror

// placeHandles shows the handles at the selection's centre. `drag` is the HandleDrag that is under way, if any.
export function placeHandles(camera, drag) {
  const centre = pivot();
  handles.hidden = !centre;
  if (!centre) return;
  const [x, y] = camera.toScreen(centre.x, centre.y);
  handles.style.translate = `${x}px ${y}px`;
  handles.classList.toggle('move-only', centre.moveOnly);
  $('scale-handles').setAttribute('transform', `rotate(${-centre.angle * 180 / Math.PI})`);
  setText($('handles-amount'), drag?.describe() ?? '');
}

// HandleDrag turns the pointer's travel into a gesture. Points are [x, y] in the world.
export class HandleDrag {
  #turned = 0; // in radians; it may pass a whole turn
  #last;

  // The first argument is a handle's dataset, or {op: 'shift', held} for a drag of the entity `held` itself.
  constructor({op, axis, held}, camera, from) {
    Object.assign(this, {op, axis, camera, from, centre: pivot(), gesture: new Gesture(op, held)});
    this.#last = from;
  }

  // update follows the pointer. `inverted` is set while the key that switches snapping is held.
  update(to, inverted) {
    const motion = this.op === 'shift' ? this.#shift(to) : this.op === 'turn' ? this.#turn(to) : this.#scale(to);
    this.gesture.update({...motion, axis: this.axis, step: stepFor(this.op, this.camera, inverted)});
  }

  #shift([x, y]) {
    return {offset: {x: this.axis === 'y' ? 0 : x - this.from[0], y: this.axis === 'x' ? 0 : y - this.from[1]}};
  }

  #turn(to) {
    const [ax, ay] = this.#arm(this.#last);
    const [bx, by] = this.#arm(to);
    this.#turned += Math.atan2(ax * by - ay * bx, ax * bx + ay * by);
    this.#last = to;
    return {angle: this.#turned};
  }

  // The factor is how much farther from the centre the pointer is than at the start, in the direction of the handle.
  #scale(to) {
    const [ax, ay] = this.#arm(this.from);
    const [bx, by] = this.#arm(to);
    const ratio = {x: bx / ax, y: by / ay}[this.axis] ?? (ax * bx + ay * by) / (ax * ax + ay * ay);
    const factor = Math.max(ratio, smallestFactor);
    return {factor: {x: this.axis === 'y' ? 1 : factor, y: this.axis === 'x' ? 1 : factor}};
  }

  // #arm returns a point as seen from the selection's centre, along its axes.
  #arm([x, y]) {
    const {x: cx, y: cy, angle} = this.centre;
    return [(x - cx) * Math.cos(angle) + (y - cy) * Math.sin(angle), (y - cy) * Math.cos(angle) - (x - cx) * Math.sin(angle)];
  }

  // describe says how much the game has applied.
  describe() {
    const short = n => String(Number(n.toPrecision(4)));
    const amount = this.gesture.amount;
    if (!amount) return '';
    if (this.op === 'turn') return short(amount[0] * 180 / Math.PI) + '°';
    return (this.op === 'scale' ? '× ' : '') + amount.map(short).join(', ');
  }
}
