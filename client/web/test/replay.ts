// Slow motion goes on from the moment that is shown, however old, and Space always pauses.
import assert from "node:assert/strict";
import { sees, until, withHarness } from "./harness.js";

await withHarness(async (harness) => {
  const demo = await harness.serve("demo", "--port", "0");
  // The tap can set the clock of poses, but not that inside packets.
  const tap = { creatures: [101n, 501n], stopsClock: true };
  const page = await harness.open(`${demo.url}?poses`, { tap });
  const pass = async (seconds: number): Promise<number> => {
    await page.evaluate((seconds) => window.tap.pass(seconds), seconds);
    return Number(await page.inputValue("#scrub"));
  };
  const assertShows = async (afterS: number, expectedS: number): Promise<void> => {
    const shownS = await pass(afterS);
    assert.ok(Math.abs(shownS - expectedS) < 0.2, `it shows ${shownS}, and not ${expectedS}`);
    const barShare = await page.$eval("canvas#gait", (canvas: HTMLCanvasElement) => {
      const { width, height } = canvas;
      const bytes = canvas.getContext("2d")?.getImageData(0, 0, width, height).data ?? [];
      return [...bytes].filter((byte, i) => i % 4 === 3 && byte > 128).length / (width * height);
    });
    assert.ok(barShare > 0.4, "the gait diagram lacks the stances of a standing creature");
  };

  const scrubbedS = (await pass(13)) - 8;
  await page.click("#pause");
  await page.locator("#scrub").fill(String(scrubbedS));
  await assertShows(14, scrubbedS);
  await page.selectOption("#speed", "0.25");
  await assertShows(4, scrubbedS + 1);

  await page.click("#live");
  const slowedS = await pass(0);
  await page.selectOption("#speed", "0.1");
  await assertShows(12, slowedS + 1.2);
  await assertShows(12, slowedS + 2.4);

  // "Walk as" comes back to the present, where the new creature is.
  await page.getByRole("button", { name: "biped" }).click();
  await until(page, "the camera has not found it", async () => {
    await pass(0.5);
    return (await page.inputValue("#follow")) === "501";
  });
  await page.keyboard.press("Space");
  await sees(page, "#pause", /Play/);
  assert.equal(await page.locator("#models [aria-pressed=true]").textContent(), "biped");

  // A button that Tab has reached is pressed as usual.
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  await page.locator("#models :focus[aria-pressed=true]").waitFor();
});
