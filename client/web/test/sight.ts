// A click takes only what is drawn under it, and follows before it shoves. No wall hides the
// creature that is followed.
import assert from "node:assert/strict";
import { placeOf, sees, until, withHarness } from "./harness.js";

const MIDDLE = { x: 400, y: 240 };
const OVER_ITS_BACK = { x: 400, y: 175 };
const ON_ITS_FRIEND = { x: 628, y: 250 };
const BEHIND_THE_WALL = { x: 3, y: 1.5, z: -6.4 };

await withHarness(async (harness) => {
  const demo = await harness.serve("demo", "--port", "0");
  const page = await harness.open(demo.url, { tap: { creatures: [101n, 102n, 501n, 502n] } });
  const shoved = (): Promise<bigint[]> => page.evaluate(() => window.tap.shoved);
  const awaitCamera = (): Promise<void> => {
    const arrivesMs = Date.now() + 1500;
    return until(page, "no picture comes", (picture) =>
      Promise.resolve(picture > 2 && Date.now() > arrivesMs),
    );
  };

  await awaitCamera();
  await page.mouse.click(OVER_ITS_BACK.x, OVER_ITS_BACK.y);
  await until(page, "its friend is not followed", async () => {
    if ((await page.inputValue("#follow")) === "102") return true;
    await page.mouse.click(ON_ITS_FRIEND.x, ON_ITS_FRIEND.y);
    return false;
  });
  await awaitCamera();
  assert.deepEqual(await shoved(), []);
  await until(page, "nothing was shoved", async () => {
    await page.mouse.click(MIDDLE.x, MIDDLE.y);
    return (await shoved()).includes(102n);
  });

  // The biped's shirt is the only thing that is teal.
  const seesShirt = (): Promise<void> =>
    until(page, "the biped is hidden", async () => {
      const bytes = await page.evaluate(() => window.tap.pixels(0.47, 0.45, 0.06, 0.07));
      const teal = bytes.filter(
        (red, i) => i % 4 === 0 && Math.min(...bytes.slice(i + 1, i + 3)) > 1.6 * red,
      );
      return teal.length >= 5;
    });
  const friendM = await placeOf(page);
  await page.getByRole("button", { name: "biped" }).click();
  await sees(page, "#follow option:checked", /501/);
  assert.ok((await placeOf(page)).distanceTo(friendM) < 5);
  await seesShirt();

  await page.getByRole("button", { name: "Leave" }).click();
  await page.evaluate((placeM) => void (window.tap.spawnAtM = placeM), BEHIND_THE_WALL);
  await page.getByRole("button", { name: "biped" }).click();
  await sees(page, "#follow option:checked", /502/);
  await awaitCamera();
  await seesShirt();
});
