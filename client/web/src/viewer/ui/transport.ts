// The buttons and keys that pause, step and slow down what has been buffered.
import type { Playback } from "../../client/index.js";
import { bind } from "./keys.js";
import { element, say } from "./page.js";

export class Transport {
  private readonly pause = element("pause", HTMLButtonElement);
  private readonly live = element("live", HTMLButtonElement);
  private readonly scrub = element("scrub", HTMLInputElement);
  private readonly speed = element("speed", HTMLSelectElement);

  constructor(private readonly playback: Playback) {
    bind("pause", "Space", () => (playback.paused ? playback.play() : playback.pause()));
    bind("back", "Comma", () => playback.step(-1));
    bind("forward", "Period", () => playback.step(1));
    bind("live", "KeyL", () => playback.goLive());
    this.scrub.oninput = () => playback.seek(this.scrub.valueAsNumber);
    this.speed.onchange = () => playback.play(Number(this.speed.value));
  }

  show(): void {
    const { paused, live, speed, timeS, timeline } = this.playback;
    say(this.pause, paused ? "Play" : "Pause");
    this.live.ariaPressed = String(live);
    if (Number(this.speed.value) !== speed) this.speed.value = String(speed);
    this.scrub.min = String(timeline.startS);
    this.scrub.max = String(timeline.endS);
    this.scrub.valueAsNumber = live ? timeline.endS : timeS;
  }
}
