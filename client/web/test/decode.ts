// Usage: decode FILE    Has Chromium decode the frames that the C++ tests wrote there.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { launchChromium } from "../src/chromium.js";

const browser = await launchChromium();
try {
  const page = await browser.newPage({ offline: true });
  await page.addScriptTag({ path: fileURLToPath(new URL("decode-page.js", import.meta.url)) });
  const lines = readFileSync(process.argv[2] ?? "", "utf8");
  console.log(`${await page.evaluate((sent) => window.checkFrames(sent), lines)} frames agree`);
} finally {
  await browser.close();
}
