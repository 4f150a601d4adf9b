// A creature that is knocked off its stumps gets back on them, a runner stops at the meadow's wall,
// and one that falls off the world comes back.
import assert from "node:assert/strict";
import { placeOf, sees, until, withHarness } from "./harness.js";

const WALL = { x: 0, z: -5, radiusM: 35 };

await withHarness(async (harness) => {
  const demo = await harness.serve("demo", "--port", "0");
  const page = await harness.open(demo.url, { tap: { creatures: [103n, 501n, 502n, 503n] } });
  const walkAt = async (x: number, z: number): Promise<void> => {
    await page.evaluate((placeM) => void (window.tap.spawnAtM = placeM), { x, y: 5, z });
    await page.getByRole("button", { name: "biped" }).click();
  };
  const toWallM = async (): Promise<number> => {
    const { x, z } = await placeOf(page);
    return WALL.radiusM - Math.hypot(x - WALL.x, z - WALL.z);
  };

  await sees(page, "#motion", /standing/);
  const perch = await page.textContent("#place");
  const isPerched = async (): Promise<boolean> => (await page.textContent("#place")) === perch;
  await until(page, "the shove has not moved it", async (picture) => {
    if (picture % 10 === 0) await page.mouse.click(400, 240);
    return !(await isPerched());
  });
  await until(page, "it is not back on its stumps", isPerched);

  // The camera looks straight out from here.
  await walkAt(-12.5, -34.5);
  await sees(page, "#follow option", /501 \(you\)/);
  await page.keyboard.down("Shift");
  await page.keyboard.down("KeyW");
  await until(page, "it has not stopped at the wall", async () => {
    const gapM = await toWallM();
    assert.ok(gapM > 0, "it has left the meadow");
    return gapM < 1.2 && (await page.textContent("#motion")) === "standing";
  });
  await page.keyboard.up("KeyW");
  await page.getByRole("button", { name: "Leave" }).click();
  await page.locator("#follow option", { hasText: "501" }).waitFor({ state: "detached" });

  await walkAt(100, 100);
  await sees(page, "#follow option:checked", /503 \(you\)/);
  await sees(page, "#motion", /standing/);
  assert.ok((await toWallM()) > 20);
});
