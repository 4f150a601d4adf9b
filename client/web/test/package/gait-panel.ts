// The playground's Gait panel, the files that it saves, and the model's own clip.
import { type Animation, NodeIO } from "@gltf-transform/core";
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import type { CycleInfo } from "../../src/package/index.js";
import { pass } from "./frames.js";
import { withSite } from "./static-site.js";
import { footfallCommand, run, work } from "./support.js";
import { readMotion, sees, travel, visit } from "./visitor.js";

const site = join(work, "site");
const file = (name: string): string => join(work, name);
const readJson = (path: string): unknown => JSON.parse(readFileSync(path, "utf8"));
const control = (name: string): string => `#controls [name="${name}"]`;

/** Saving also applies a change that is still waiting. */
async function save(page: Page, button: string): Promise<string> {
  const saving = page.waitForEvent("download");
  await page.dispatchEvent(button, "click");
  const download = await saving;
  const path = file(download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

const savedSpec = async (page: Page): Promise<unknown> => readJson(await save(page, "#save-spec"));

async function set(page: Page, name: string, value: string): Promise<void> {
  await page.$eval(
    control(name),
    (input: HTMLInputElement, typed) => {
      input.value = typed;
      for (const type of ["input", "change"]) input.dispatchEvent(new Event(type));
    },
    value,
  );
}

async function stepsIn(page: Page, seconds: number): Promise<number> {
  const before = await readMotion(page);
  await pass(page, seconds);
  return (await readMotion(page)).steps - before.steps;
}

async function sliderChangesTheWalk(page: Page): Promise<void> {
  assert.deepEqual(await savedSpec(page), {});
  await pass(page, 1);
  const usual = await stepsIn(page, 3);
  const before = await readMotion(page);
  await set(page, "stride", "0.5");
  assert.deepEqual(await savedSpec(page), { gait: { stride: 0.5 } });
  await pass(page, 0.3);
  const goneM = (await readMotion(page)).place.distanceTo(before.place);
  assert.ok(goneM > 0.25 && goneM < 0.5, `it walks on without a stop: ${goneM} m`);
  const short = await stepsIn(page, 3);
  assert.ok(short > 1.3 * usual, `${short} short steps against ${usual}`);
}

async function refusalLeavesItWalking(page: Page): Promise<void> {
  await set(page, "trot.footfalls", "0 0.5");
  await sees(page, "#error", /footfalls.*2 are given, but there are 4 legs/);
  assert.ok((await travel(page, 1)).length() > 0.7);
  assert.deepEqual(await savedSpec(page), { gait: { stride: 0.5 } });
  await set(page, "trot.footfalls", "0, 0.5, soon, 0.5");
  await sees(page, "#error", /footfalls\[2\]/);
  await set(page, "trot.footfalls", "0, 0.5, 0, 0.5");
  await page.waitForFunction(() => document.getElementById("error")?.hidden, null, { polling: 50 });
}

/** Gives the path of the spec. */
async function specGoesRound(page: Page): Promise<string> {
  await set(page, "preset", "GAIT_PRESET_PROUD");
  await set(page, "posture.neck_deg", "20");
  await set(page, "trot.from_froude", "0.4");
  await page.dispatchEvent(`.row:has([name="stride"]) button`, "click");
  const gait = {
    preset: "GAIT_PRESET_PROUD",
    posture: { neck_deg: 20 },
    table: [{ kind: "GAIT_KIND_TROT", footfalls: [0, 0.5, 0, 0.5], from_froude: 0.4 }],
  };
  assert.deepEqual(await savedSpec(page), { gait });

  const others = { version: 1, gaze: { attention_s: 2 } };
  const given = { ...others, gait: { ...gait, seed: 7, armSwing: 2 } };
  writeFileSync(file("given.json"), JSON.stringify(given));
  writeFileSync(file("dog.glb"), readFileSync(join(site, "creatures/quadruped.glb")));
  await page.setInputFiles("#files", [file("dog.glb"), file("given.json")]);
  await sees(page, "#status", /dog has 4 legs/);
  const shown = ["preset", "arm_swing", "posture.neck_deg", "trot.footfalls"];
  const values = await Promise.all(shown.map((name) => page.inputValue(control(name))));
  assert.deepEqual(values, ["GAIT_PRESET_PROUD", "2", "20", "0 0.5 0 0.5"]);
  assert.deepEqual(await savedSpec(page), given);
  await set(page, "lift", "3");
  await page.dispatchEvent("#reset", "click");
  await set(page, "walk.duty", "0.7");
  const table = [...gait.table, { kind: "GAIT_KIND_WALK", duty: 0.7 }];
  const path = await save(page, "#save-spec");
  assert.deepEqual(readJson(path), { ...others, gait: { ...gait, seed: 7, arm_swing: 2, table } });
  return path;
}

async function readLoops(path: string): Promise<Animation[]> {
  return (await new NodeIO().read(path)).getRoot().listAnimations();
}

function assertClosed(loop: Animation): void {
  assert.ok(loop.listSamplers().length > 12, "its legs move");
  for (const sampler of loop.listSamplers()) {
    const keys = sampler.getOutput()!;
    assert.deepEqual(keys.getElement(keys.getCount() - 1, []), keys.getElement(0, []));
  }
}

/** Gives the path of the loops. */
async function loopsMatchTheCommand(page: Page, spec: string): Promise<string> {
  const path = await save(page, "#save-loops");
  run("./validate", [path]);
  const baked = file("baked.glb");
  run(footfallCommand, ["bake", "quadruped", "--rig", spec, "--cycles", "--out", baked]);
  const [loops, wanted] = [await readLoops(path), await readLoops(baked)];
  const names = (list: Animation[]): string[] => list.map((loop) => loop.getName());
  assert.deepEqual(names(loops), names(wanted));
  assert.deepEqual(names(loops).slice(0, 5), ["idle", "walk", "trot", "canter", "gallop"]);
  for (const [index, loop] of loops.entries()) {
    assertClosed(loop);
    const [info, its] = [loop.getExtras(), wanted[index]!.getExtras()] as unknown as CycleInfo[];
    assert.deepEqual(Object.keys(info!).sort(), Object.keys(its!).sort());
    const numbers = (of: CycleInfo): number[] =>
      [of.speed_mps, of.turn_deg_per_s, of.velocity_mps].flat();
    const near = numbers(info!).every((value, i) => Math.abs(value - numbers(its!)[i]!) < 0.05);
    assert.ok(near, JSON.stringify([info, its]));
    const steps = (of: CycleInfo): string[] => of.markers.map((at) => at.type + at.foot).sort();
    assert.deepEqual(steps(info!), steps(its!), loop.getName());
  }
  return path;
}

async function showsItsOwnClip(page: Page, model: string): Promise<void> {
  assert.equal(await page.isVisible("#compare"), false);
  await page.setInputFiles("#files", model);
  await sees(page, "#status", /dog-loops has 4 legs/);
  assert.ok(await page.isVisible("#compare"));
  assert.equal(await page.inputValue("#clip"), "walk");
  for (const clip of ["gallop", "None"]) {
    await page.selectOption("#clip", clip, { force: true });
    assert.ok((await travel(page, 1)).length() > 0.7);
  }
  assert.ok(await page.isHidden("#error"));
}

async function fitsAPhone(page: Page): Promise<void> {
  await page.dispatchEvent("#gait > summary", "click");
  const { x, y, width, height } = (await page.locator("footer").boundingBox())!;
  assert.ok(x >= 0 && x + width <= 390 && y > 400 && y + height <= 720, "under the creature");
  await page.getByRole("button", { name: "hexapod" }).dispatchEvent("click");
  await sees(page, "#status", /hexapod has 6 legs/);
  const sections = await page.locator("#controls summary").allTextContents();
  assert.deepEqual(sections.slice(-3), ["Wave", "Ripple", "Tripod"]);
}

run("./build-page", [site]);
await withSite(site, async (open) => {
  const desk = await visit(open, 900, 600, false);
  await sliderChangesTheWalk(desk);
  await refusalLeavesItWalking(desk);
  const spec = await specGoesRound(desk);
  await showsItsOwnClip(desk, await loopsMatchTheCommand(desk, spec));
  await desk.close();
  await fitsAPhone(await visit(open, 390, 720, true));
});
