// The demo comes back with another model, and the page lists it, draws it and names its legs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { renamed } from "./glb.js";
import { boxOf, sees, withHarness } from "./harness.js";

const PREFIX = "Explorer_Armature_Of_The_Second_Expedition_Deform_";
const folder = mkdtempSync(`${tmpdir()}/footfall-`);
const model = `${folder}/explorer.glb`;
try {
  execFileSync(process.argv[2] ?? "", ["bake", "biped", "--out", model]);
  writeFileSync(model, renamed(readFileSync(model), (name) => PREFIX + name));

  await withHarness(async (harness) => {
    const first = await harness.serve("demo", "--port", "0");
    const page = await harness.open(first.url, { tap: { creatures: [1n] } });
    assert.match(await page.innerText("#panel"), /Drag to orbit, and scroll to zoom/);
    await first.stop();
    await sees(page, "#status", /Disconnected/);

    const modelRequest = page.waitForResponse(/models\/\d+\.glb/);
    const port = new URL(first.url).port;
    const second = await harness.serve("demo", model, "--port", port);
    await sees(page, "#models button", /^explorer$/);
    await sees(page, "#follow option", /^explorer 1$/);
    assert.ok((await modelRequest).ok());

    // Both ends of a name that is too long are in sight.
    await sees(page, "#legs", /^Explorer_/);
    const column = await boxOf(page, "#legs");
    const start = await boxOf(page, "#legs :first-child > :first-child");
    const end = await boxOf(page, "#legs :first-child > :last-child");
    assert.ok(start.x === column.x && start.width > 60);
    assert.ok(end.x + end.width <= column.x + column.width + 1);

    await second.stop();
    await page.route(/index\.json/, (route) => route.fulfill({ status: 500, body: "no luck" }));
    await harness.serve("demo", "--port", port);
    await sees(page, "#error", /Cannot list the models: no luck/);
    await page.locator("#error").getByRole("button", { name: "Close" }).click();
    assert.ok(await page.isHidden("#error"));
  });
} finally {
  rmSync(folder, { recursive: true });
}
