// What the playground's tests do with its page.
import type { Page } from "playwright-core";
import { Vector2 } from "three";
import { pass, takeOverFrames } from "./frames.js";
import type { Open } from "./static-site.js";

export async function sees(page: Page, selector: string, words: RegExp): Promise<void> {
  await page.locator(selector, { hasText: words }).textContent();
}

export async function visit(
  open: Open,
  width: number,
  height: number,
  isMobile: boolean,
): Promise<Page> {
  const viewport = { width, height };
  const options = { viewport, deviceScaleFactor: 0.25, isMobile, hasTouch: isMobile };
  const page = await open("index.html", options, takeOverFrames);
  await sees(page, "#status", /quadruped has 4 legs/);
  return page;
}

export async function readMotion(page: Page): Promise<{ steps: number; place: Vector2 }> {
  const numbers = ((await page.textContent("#motion"))?.match(/-?[\d.]+/g) ?? []).map(Number);
  return { steps: numbers[0] ?? 0, place: new Vector2().fromArray(numbers, 1) };
}

/** Gives how far the creature goes in that time. */
export async function travel(page: Page, seconds: number): Promise<Vector2> {
  await pass(page, 0.5);
  const before = await readMotion(page);
  await pass(page, seconds);
  return (await readMotion(page)).place.sub(before.place);
}
