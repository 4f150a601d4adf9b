// The pauses between tries, as in the C++ SDK. A handover is over within tens of milliseconds, and
// a dead node is replaced within seconds.
const FIRST_PAUSE_MS = 10;
export const LONGEST_PAUSE_MS = 500;

export class Backoff {
  private pauseMs = FIRST_PAUSE_MS;

  reset(): void {
    this.pauseMs = FIRST_PAUSE_MS;
  }

  /** At random, so that the pages of one node do not all come back at once. */
  nextMs(): number {
    const { pauseMs } = this;
    this.pauseMs = Math.min(1.5 * pauseMs, LONGEST_PAUSE_MS);
    return pauseMs * (1 - Math.random() / 3);
  }
}
