// Serves a folder on loopback to Chromium, and notes whatever a page does wrong.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import type { BrowserContextOptions, Page } from "playwright-core";
import { launchChromium } from "../../src/chromium.js";

const PATIENCE_MS = 240_000;
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** `prepare` runs in the page before its own scripts. */
export type Open = (
  path: string,
  options?: BrowserContextOptions,
  prepare?: () => void,
) => Promise<Page>;

/** Fails if a page throws, or asks for anything that is not in the folder. */
export async function withSite(folder: string, test: (open: Open) => Promise<void>): Promise<void> {
  const faults: string[] = [];
  const server = createServer((request, response) => {
    const path = join(folder, new URL(request.url ?? "", "http://localhost").pathname);
    const headers = { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" };
    readFile(path).then(
      (bytes) => response.writeHead(200, headers).end(bytes),
      () => {
        faults.push(`no ${request.url}`);
        response.writeHead(404).end();
      },
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const browser = await launchChromium();
  try {
    await test(async (path, options, prepare) => {
      const page = await browser.newPage(options);
      page.setDefaultTimeout(PATIENCE_MS);
      page.on("pageerror", (error) => {
        faults.push(error.message);
        void page.close(); // Or the test would wait for it.
      });
      page.on("request", (request) => {
        if (![origin, "null"].includes(new URL(request.url()).origin)) faults.push(request.url());
      });
      if (prepare) await page.addInitScript(prepare);
      await page.goto(`${origin}/${path}`);
      return page;
    });
  } finally {
    await browser.close();
    server.close();
    if (faults.length > 0) console.error(faults);
  }
  assert.deepEqual(faults, []);
}
