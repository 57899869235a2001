// How long each part of an animation takes: at the player's speed, or no time while they are being skipped.

import { chosen } from "./preferences.js";

const SPEEDS = { normal: 1, fast: 0.4, instant: 0 };

export class Pace {
  isSkipping = false;
  endPause = () => {};

  /** The milliseconds for something that takes `normal` at normal speed. */
  ms(normal) {
    return this.isSkipping || document.hidden ? 0 : normal * SPEEDS[chosen("speed")];
  }

  pause(normal) {
    return this.ms(normal) && new Promise((resolve) => setTimeout((this.endPause = resolve), this.ms(normal)));
  }

  /** End what is under way in `root` too. */
  skip(root) {
    this.isSkipping = true;
    this.endPause();
    for (const animation of root.getAnimations({ subtree: true })) {
      if (!(animation instanceof CSSAnimation)) animation.finish();
    }
  }
}
