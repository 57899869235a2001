// Counts down a time that the server gave, so that a wrong clock on this device does no harm.

const CHECK_EVERY = 250;

export class Countdown {
  endsAt = null;

  /** `show` gets the whole seconds that are left, as they change. They go on below 0, and are null while it is off. */
  constructor(show) {
    this.show = show;
    setInterval(() => this.check(), CHECK_EVERY);
  }

  /** Null turns it off. */
  restart(seconds) {
    // Not performance.now(), which stands still while a phone sleeps.
    this.endsAt = seconds === null ? null : Date.now() + seconds * 1000;
    this.check();
  }

  check() {
    const left = this.endsAt === null ? null : Math.ceil((this.endsAt - Date.now()) / 1000);
    if (left === this.left) return;
    this.left = left;
    this.show(left);
  }
}
