// On a phone no card covers the picture, each one closes, and a finger steers.
import assert from "node:assert/strict";
import { boxOf, sees, seesItMove, withHarness } from "./harness.js";

await withHarness(async (harness) => {
  const demo = await harness.serve("demo", "--port", "0");
  const page = await harness.open(demo.url, { phone: true, tap: { creatures: [1n, 501n] } });
  const assertPictureIsClear = async (leastHeightPx: number): Promise<void> => {
    const view = await boxOf(page, "#view");
    assert.ok(view.width === 390 && view.height >= leastHeightPx, JSON.stringify(view));
    for (const card of await page.locator(".card:visible").all()) {
      const { y, height } = (await card.boundingBox()) ?? view;
      assert.ok(y + height <= view.y + 1 || y >= view.y + view.height - 1, "a card covers it");
    }
  };
  await assertPictureIsClear(520);

  await page.tap("#panel summary");
  await assertPictureIsClear(300);
  assert.match(await page.innerText("#panel"), /Drag to orbit, and pinch to zoom[^]*stick steers/);
  await page.getByRole("button", { name: "biped" }).tap();
  await page.getByText("controls", { exact: true }).tap();
  await page.locator("#panel:not([open]) ~ #rig[open]").waitFor();
  await assertPictureIsClear(280);
  await page.tap("#rig summary");
  await assertPictureIsClear(480);

  const touch = await page.context().newCDPSession(page);
  const ring = await boxOf(page, "#stick");
  const [x, y] = [ring.x + ring.width / 2, ring.y + ring.height / 2];
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  await seesItMove(page, (ahead) => {
    const touchPoints = [{ x, y: y + (ahead ? -0.5 : 0.5) * ring.height }];
    return touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints });
  });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await sees(page, "#motion", /standing/);

  await page.tap("#panel summary");
  await page.getByRole("button", { name: "Leave" }).tap();
  await page.locator("#follow option", { hasText: "(you)" }).waitFor({ state: "detached" });
});
