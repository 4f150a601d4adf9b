// The static page, used as a visitor would, on a desk and on a phone.
import { NodeIO } from "@gltf-transform/core";
import { KHRDracoMeshCompression } from "@gltf-transform/extensions";
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import draco from "draco3dgltf";
import type { Page } from "playwright-core";
import { pass } from "./frames.js";
import { withSite } from "./static-site.js";
import { run, work } from "./support.js";
import { sees, travel, visit } from "./visitor.js";

const site = join(work, "site");
const file = (name: string): string => join(work, name);

async function writeModels(): Promise<void> {
  const source = join(site, "creatures/biped.glb");
  const io = new NodeIO().registerExtensions([KHRDracoMeshCompression]);
  io.registerDependencies({ "draco3d.encoder": await draco.createEncoderModule() });
  const model = await io.read(source);
  model.getRoot().listScenes()[0]?.listChildren()[0]?.setScale([100, 100, 100]);
  await io.write(file("centimetres.gltf"), model);
  model.createExtension(KHRDracoMeshCompression).setRequired(true);
  await io.write(file("draco.glb"), model);
  run("node_modules/.bin/gltfpack", ["-cc", "-i", source, "-o", file("meshopt.glb")]);

  const json = readFileSync(file("centimetres.gltf"), "utf8");
  const gltf = JSON.parse(json) as { nodes: object[] };
  const statue = {
    ...gltf,
    nodes: [{ mesh: 0 }],
    scenes: [{ nodes: [0] }],
    skins: [],
    animations: [],
  };
  writeFileSync(file("statue.gltf"), JSON.stringify(statue));
  // Loopback too, but another origin than the page's.
  writeFileSync(file("remote.gltf"), json.replace("centimetres.bin", "http://localhost:1/far.bin"));
  writeFileSync(file("cut.glb"), readFileSync(source).subarray(0, 5000));
  writeFileSync(file("noise.fbx"), "not a model");
  writeFileSync(file("notes.txt"), "");
  writeFileSync(file("legless.json"), '{"omit": ["BODY_PART_LEGS"]}');
}

async function steersByKeys(page: Page): Promise<void> {
  assert.ok((await travel(page, 1)).length() > 0.7, "it walks before it is steered");
  await page.keyboard.down("KeyA");
  await pass(page, 1);
  const walked = await travel(page, 1);
  assert.ok(walked.y < -0.7, "to the left of the screen");
  await page.keyboard.down("Shift");
  assert.ok((await travel(page, 1)).length() > 2 * walked.length(), "and faster with Shift");
  await pass(page, 20);
  assert.ok((await travel(page, 1)).y > -1, "but not out of the world");
  await page.keyboard.up("KeyA");
  await page.keyboard.up("Shift");
  await pass(page, 1);
  assert.ok((await travel(page, 1)).length() < 0.15, "it stops");
}

async function opensModels(page: Page): Promise<void> {
  for (const names of [["draco.glb"], ["meshopt.glb"], ["centimetres.bin", "centimetres.gltf"]]) {
    await page.setInputFiles("#files", names.map(file));
    await sees(page, "#status", new RegExp(`${names[0]?.split(".")[0]} has 2 legs`));
    assert.ok((await travel(page, 3)).length() > 2.5, String(names));
    await sees(page, "#motion", /^([5-9]|1\d) steps/);
  }
  await page.evaluate(async () => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(
      new File([await (await fetch("creatures/hexapod.glb")).blob()], "dropped.glb"),
    );
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await sees(page, "#status", /dropped has 6 legs/);
}

async function explainsRefusals(page: Page): Promise<void> {
  const refusals: [string[], RegExp][] = [
    [["statue.gltf", "centimetres.bin"], /statue.gltf cannot walk: the model has no bones/],
    [["centimetres.gltf"], /it needs centimetres.bin/],
    [["remote.gltf"], /it needs far.bin/],
    [["cut.glb"], /cut.glb cannot walk: it is damaged/],
    [["noise.fbx"], /noise.fbx cannot walk: it is damaged/],
    [["notes.txt"], /notes.txt cannot walk: it is not a .glb/],
    [["meshopt.glb", "legless.json"], /only a model with legs/],
  ];
  for (const [names, words] of refusals) {
    await page.setInputFiles("#files", names.map(file));
    await sees(page, "#error", words);
  }
  await page.dispatchEvent("#error button", "click");
  assert.ok(await page.isHidden("#error"));
  assert.ok((await travel(page, 1)).length() > 0.7, "the one before walks on");
}

async function steersByTouch(page: Page): Promise<void> {
  const under = (x: number, y: number): Promise<string | undefined> =>
    page.evaluate(([left, top]) => document.elementFromPoint(left, top)?.id, [x, y] as const);
  for (const y of [200, 360, 520]) assert.equal(await under(195, y), "view");
  await page.getByRole("button", { name: "duck" }).dispatchEvent("click");
  await sees(page, "#status", /duck has 2 legs/);
  const pad = (await page.locator("#stick").boundingBox())!;
  const finger = await page.context().newCDPSession(page);
  const touchPoints = [{ x: pad.x + 20, y: pad.y + pad.height / 2 }];
  await finger.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  await page.locator("#stick div[style*='-']").textContent();
  assert.ok((await travel(page, 1.5)).y < -1, "to the left of the screen");
  await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await page.locator("#stick div:not([style*='-'])").textContent();
  await pass(page, 1);
  assert.ok((await travel(page, 1)).length() < 0.15, "it stops");
}

run("./build-page", [site]);
await writeModels();
await withSite(site, async (open) => {
  const desk = await visit(open, 900, 600, false);
  await steersByKeys(desk);
  await opensModels(desk);
  await explainsRefusals(desk);
  await desk.close();
  await steersByTouch(await visit(open, 390, 720, true));
});
