// Real commands and a real browser. Nothing here waits for a fixed time, so load only slows it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { inspect } from "node:util";
import type { Page } from "playwright-core";
import { Vector3 } from "three";
import { launchChromium } from "../src/chromium.js";
import type { TapOptions } from "./tap-page.js";

const PATIENCE_MS = 240_000;
const PICTURES_EACH_WAY = 15;

export interface Served {
  url: string;
  /** Of the server in its process, if it has one. */
  grpc: string;
  stop(): Promise<void>;
}

export interface PageOptions {
  /** Upright, with a touch screen and no mouse. */
  phone?: boolean;
  /** Gives the page a `window.tap`. */
  tap?: TapOptions;
}

export interface Harness {
  /** Runs `footfall` with these arguments until it has printed the viewer's address. */
  serve(...args: string[]): Promise<Served>;
  /** Opens the viewer, and waits until it shows a creature. */
  open(url: string, options?: PageOptions): Promise<Page>;
}

/** Waits until an element has the words, and gives all of its text. */
export async function sees(page: Page, selector: string, words: RegExp): Promise<string> {
  const found = page.locator(selector, { hasText: words });
  return (await found.textContent()) ?? "";
}

export async function boxOf(
  page: Page,
  selector: string,
): Promise<{ x: number; y: number; width: number; height: number }> {
  return (await page.locator(selector).boundingBox()) ?? assert.fail(`${selector} is hidden`);
}

/** Where the creature that the page follows is. */
export async function placeOf(page: Page): Promise<Vector3> {
  const numbers = (await sees(page, "#place", /x/)).match(/-?[\d.]+/g) ?? [];
  return new Vector3().fromArray(numbers.map(Number));
}

/** Asks once for each picture that the page draws, until the answer is yes. */
export async function until(
  page: Page,
  complaint: string,
  holds: (picture: number) => Promise<boolean>,
): Promise<void> {
  const deadlineMs = Date.now() + PATIENCE_MS;
  for (let picture = 0; !(await holds(picture)); picture++) {
    assert.ok(Date.now() < deadlineMs, complaint);
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
}

/**
 * Waits until the creature that the page follows has gone a metre. It may be facing a wall, so
 * `steer` is called again now and then, to go the other way.
 */
export async function seesItMove(page: Page, steer: (ahead: boolean) => unknown): Promise<void> {
  const start = await placeOf(page);
  await until(page, "the creature has not moved", async (picture) => {
    if ((await placeOf(page)).distanceTo(start) >= 1) return true;
    if (picture % PICTURES_EACH_WAY === 0) await steer((picture / PICTURES_EACH_WAY) % 2 === 0);
    return false;
  });
}

async function addTap(page: Page, options: TapOptions): Promise<void> {
  const script = readFileSync(new URL("tap-page.js", import.meta.url), "utf8");
  await page.addInitScript(`${script}\nwindow.tap.options = ${inspect(options)};`);
}

/** Fails if a page throws, breaks its content policy, or asks another host for anything. */
export async function withHarness(test: (harness: Harness) => Promise<void>): Promise<void> {
  const browser = await launchChromium();
  const stops: (() => Promise<void>)[] = [];
  const faults: string[] = [];

  const serve = (...args: string[]): Promise<Served> => {
    const child = spawn(process.argv[2] ?? "", args, { stdio: ["ignore", "pipe", "inherit"] });
    const exit = once(child, "exit");
    const stop = async (): Promise<void> => {
      child.kill();
      const [code] = (await exit) as [number | null];
      if (code !== 0) faults.push(`footfall ${args[0]} ended with ${code}`);
    };
    stops.push(stop);
    return new Promise((resolve, reject) => {
      let output = "";
      child.stdout.on("data", (text) => {
        output += String(text);
        const url = /viewer is at (\S+)\n/.exec(output)?.[1];
        if (url) resolve({ url, grpc: /gRPC at (\S+)/.exec(output)?.[1] ?? "", stop });
      });
      exit.then(() => reject(new Error(`footfall ${args[0]} printed no address`)), reject);
    });
  };

  const open = async (url: string, { phone = false, tap }: PageOptions = {}): Promise<Page> => {
    // Few pixels and few pictures, since they are drawn in software.
    const page = await browser.newPage({
      viewport: phone ? { width: 390, height: 720 } : { width: 800, height: 480 },
      deviceScaleFactor: 0.4,
      isMobile: phone,
      hasTouch: phone,
      ignoreHTTPSErrors: true,
    });
    const picturePauseMs = tap ? 200 : 1000; // With a tap, it has few creatures to draw.
    await page.addInitScript((pauseMs) => {
      const request = requestAnimationFrame;
      window.requestAnimationFrame = (draw) => window.setTimeout(() => request(draw), pauseMs);
    }, picturePauseMs);
    if (tap) await addTap(page, tap);
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => {
      if (/Content Security Policy|THREE\./.test(line.text())) faults.push(line.text());
    });
    page.on("request", (request) => {
      if (new URL(request.url()).origin !== new URL(url).origin) faults.push(request.url());
    });
    await page.goto(url);
    await sees(page, "#place", /x/);
    return page;
  };

  try {
    await test({ serve, open });
  } catch (error) {
    for (const page of browser.contexts().flatMap((context) => context.pages())) {
      const words = page.locator("#status, #error, #motion, #place, #joint");
      console.error(await words.allTextContents());
    }
    throw error;
  } finally {
    await browser.close();
    for (const stop of stops.reverse()) await stop();
  }
  assert.deepEqual(faults, []);
}
