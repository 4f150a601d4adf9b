// The `strip` command: renders a job in headless Chromium, and saves the picture.
import { renameSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { launchChromium } from "../chromium.js";
import { type Job, messageOf } from "./job.js";
import { USAGE, readOptions } from "./options.js";

async function render(job: Job): Promise<Buffer> {
  const browser = await launchChromium();
  try {
    // A clip may name images and buffers by address. None is fetched.
    const page = await browser.newPage({ offline: true });
    await page.addScriptTag({ path: fileURLToPath(new URL("page.js", import.meta.url)) });
    const outcome = await page.evaluate((sent) => window.renderStrip(sent), job);
    if ("error" in outcome) throw new Error(outcome.error);
    return Buffer.from(outcome.pngBase64, "base64");
  } finally {
    await browser.close();
  }
}

function writeWhole(path: string, bytes: Buffer): void {
  const partial = `${path}.${process.pid}.partial`;
  try {
    writeFileSync(partial, bytes);
    renameSync(partial, path);
  } catch (error) {
    rmSync(partial, { force: true });
    throw new Error(`${path}: cannot write: ${messageOf(error)}`);
  }
}

try {
  const options = readOptions(process.argv.slice(2));
  if (options) writeWhole(options.out, await render(options.job));
  else console.log(USAGE);
} catch (error) {
  console.error(`strip: ${messageOf(error)}`);
  process.exitCode = 1;
}
