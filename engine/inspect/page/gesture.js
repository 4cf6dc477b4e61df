// A gesture is a drag or a held key that shifts, turns or scales the selection. The game makes one edit of all its requests.

import {toast} from './dom.js';
import {edit, game} from './game.js';

let queue = Promise.resolve(); // requests go one at a time, so that they arrive in order

export class Gesture {
  amount = null; // the offset, angle or factors that the game applied last, as a list
  #id = String(Math.random());
  #op;
  #first; // what only the first request says; null once the game has accepted it
  #waiting = null; // the latest update that has not been sent
  #over = false; // it was refused or cancelled

  // op is shift, turn or scale. `held` is the entity that snaps to the grid, if not the last one selected.
  constructor(op, held) {
    this.#op = op;
    this.#first = {entities: game.selection, entity: held, component: game.position};
  }

  // update says how far the gesture has come since its start. Updates that come faster than the game answers are merged.
  update(motion) {
    if (!this.#waiting) queue = queue.then(() => this.#send());
    this.#waiting = motion;
  }

  async #send() {
    const motion = this.#waiting;
    this.#waiting = null;
    if (this.#over) return;
    try {
      const reply = await edit({op: this.#op, gesture: this.#id, ...this.#first, ...motion});
      this.#first = null;
      this.amount = reply.amount;
      for (const note of reply.notes ?? []) toast(new Error(note));
    } catch (error) {
      this.#over = true;
      toast(error);
    }
  }

  // cancel puts everything back.
  cancel() {
    this.#over = true;
    queue = queue.then(() => this.#first || edit({op: 'cancel', gesture: this.#id}).catch(toast));
  }
}
