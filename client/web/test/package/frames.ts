// Draws a page's frames by hand, so that no test depends on a clock.
import type { Page } from "playwright-core";

declare global {
  function drawFrames(count: number, eachMs: number): void;
}

/** Runs in the page. Only the last of a run of frames is drawn, since that is done in software. */
export function takeOverFrames(): void {
  let waiting: FrameRequestCallback[] = [];
  let nowMs = 0;
  let draws = true;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  const gl = WebGL2RenderingContext.prototype as unknown as Record<
    string,
    (...all: unknown[]) => void
  >;
  for (const name of [
    "clear",
    "drawArrays",
    "drawElements",
    "drawArraysInstanced",
    "drawElementsInstanced",
  ]) {
    const draw = gl[name]!;
    gl[name] = function (...all) {
      if (draws) draw.apply(this, all);
    };
  }
  window.drawFrames = (count, eachMs) => {
    for (let frame = 1; frame <= count; frame++) {
      const due = waiting;
      [waiting, nowMs, draws] = [[], nowMs + eachMs, frame === count];
      for (const callback of due) callback(nowMs);
    }
  };
}

export async function pass(page: Page, seconds: number): Promise<void> {
  await page.evaluate((count) => drawFrames(count, 1000 / 30), Math.round(30 * seconds));
}
