// Keys make the user's creature rest, leap, sniff and cling, and a refusal is shown.
import assert from "node:assert/strict";
import { placeOf, sees, until, withHarness } from "./harness.js";

await withHarness(async (harness) => {
  const demo = await harness.serve("demo", "--port", "0");
  const page = await harness.open(demo.url, { tap: { creatures: [103n, 501n] } });
  const isOn = (move: string, on: boolean): Promise<void> =>
    page.locator(`#${move}[aria-pressed=${on}]:enabled`).waitFor({ state: "attached" });
  assert.ok(await page.isDisabled("#leap"));
  await page.getByRole("button", { name: "biped" }).dispatchEvent("click");
  await sees(page, "#follow option:checked", /501 \(you\)/);
  await isOn("collapse", false);

  // The card reads this from the pose.
  await page.dispatchEvent("[name=fk]", "click");
  await sees(page, "#control option", /^head_fk$/);
  await page.selectOption("#control", "head_fk", { force: true });
  const headM = async (): Promise<number> =>
    Number(/y (\S+),/.exec(await sees(page, "#joint", /at x/))?.[1]);
  const standingM = await headM();
  const headGoes = (where: "down" | "up"): Promise<void> =>
    until(page, `the head has not gone ${where}`, async () => {
      const share = (await headM()) / standingM;
      return where === "down" ? share < 0.8 : share > 0.95;
    });

  for (const posture of [/crouch/, /sit/]) {
    await page.keyboard.press("KeyC");
    await sees(page, "#posture", posture);
  }
  await headGoes("down");
  await page.keyboard.press("KeyX");
  await isOn("collapse", true);
  assert.ok(await page.isHidden("#error"));
  await page.keyboard.press("KeyF");
  await sees(page, "#error-text", /refused.*leap: it has collapsed/);
  await page.dispatchEvent("#dismiss", "click");
  await page.keyboard.press("KeyX");
  await headGoes("up");

  await page.keyboard.press("KeyE");
  await headGoes("down");
  await page.keyboard.press("KeyE");
  await headGoes("up");

  const startM = await placeOf(page);
  await page.keyboard.press("KeyF");
  await until(page, "it has not leapt", async () => (await placeOf(page)).distanceTo(startM) > 0.5);

  await page.keyboard.press("KeyG");
  await isOn("cling", true);
  assert.ok(await page.isHidden("#error"));
});
