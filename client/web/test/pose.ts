// The mouse drags a control and the limb follows, and a channel's row shows what the server has.
import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import { sees, until, withHarness } from "./harness.js";

await withHarness(async (harness) => {
  const demo = await harness.serve("demo", "--port", "0");
  const page = await harness.open(demo.url);
  const button = (name: string, within: Locator = page.locator("body")): Locator =>
    within.getByRole("button", { name, exact: true });
  await button("biped").dispatchEvent("click");
  await page.dispatchEvent("[name=controls]", "click");
  await sees(page, "#control option", /^L_wrist_ik$/);
  await page.selectOption("#control", "L_wrist_ik", { force: true });

  // The card reads this from the pose, not from the control.
  const wristHeightM = async (): Promise<number> =>
    Number(/y (\S+),/.exec(await sees(page, "#joint", /at x/))?.[1]);
  const hangingM = await wristHeightM();

  // The tag marks the gizmo. In a paused picture, it rests once the camera has arrived.
  await page.dispatchEvent("#pause", "click");
  let [x, y] = [NaN, NaN];
  await until(page, "the gizmo has not come to rest", async () => {
    const [wasX, wasY] = [x, y];
    const { left, top } = await page.$eval("#tag", ({ style: { left, top } }) => ({ left, top }));
    [x, y] = [parseFloat(left), parseFloat(top)];
    return Math.hypot(x - wasX, y - wasY) < 1;
  });
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y - 40);
  await page.mouse.up();
  await sees(page, "#joint", /^Held/);
  await until(page, "the hand has not risen", async () => (await wristHeightM()) > hangingM + 0.25);

  // A switch holds the limb too.
  const row = page.getByRole("group", { name: "L_wrist_use_ik" });
  const seesSwitch = (state: string): Promise<void> =>
    row.getByRole("button", { name: state, exact: true, pressed: true }).waitFor();
  await button("on", row).dispatchEvent("click");
  await seesSwitch("on");

  await button("Let go of all").dispatchEvent("click");
  await seesSwitch("own");
  await sees(page, "#joint", /^Free/);
  await until(page, "the hand is still up", async () => (await wristHeightM()) < hangingM + 0.15);

  for (const state of ["off", "own"]) {
    await button(state, row).dispatchEvent("click");
    await seesSwitch(state);
  }
  assert.ok(await page.isHidden("#error"));
});
