// Through a gateway, a watcher that follows by packets shows the server's poses for a fraction of
// the bytes, before and after it is cut off. The viewer follows in that way by default.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { sees, withHarness } from "../harness.js";

async function expectTheServersPoses(page: Page): Promise<void> {
  const { errorsM, ...found } = await page.evaluate(() => window.compare());
  const errorM = (share: number): number => errorsM[Math.floor(share * errorsM.length)] ?? NaN;
  console.log({ ...found, joints: errorsM.length, medianM: errorM(0.5), p99M: errorM(0.99) });
  assert.ok(found.followsByPackets && found.hasStimuliAndOverlays);
  assert.equal(found.absences, 0);
  assert.ok(errorsM.length > 1000 && errorM(0.99) < 0.02, "the legs are not the server's");
  assert.ok(found.byteShare < 0.3, "packets are not far fewer bytes");
  assert.ok(found.plants.all > 50 && found.plants.matched > 0.95 * found.plants.all);
}

await withHarness(async (harness) => {
  const demo = await harness.serve("demo", "--port", "0");
  const command = ["gateway", "--server", demo.grpc, "--world", "demo", "--port"];
  const gateway = await harness.serve(...command, "0");

  const page = await harness.open(gateway.url);
  await sees(page, "#status", /B\/pose by packets$/);
  await page.goto(`${gateway.url}?poses`);
  await sees(page, "#status", /B\/pose$/);

  // A page of the gateway's that draws nothing, and so keeps up with every frame.
  await page.goto(`${gateway.url}viewer.css`);
  await page.evaluate(readFileSync(new URL("packets-page.js", import.meta.url), "utf8"));
  await expectTheServersPoses(page);
  await gateway.stop();
  await harness.serve(...command, new URL(gateway.url).port);
  await expectTheServersPoses(page);
});
