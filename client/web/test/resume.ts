// Through a gateway of its own, which has one model: the viewer draws every overlay, pauses and
// steps, says in words that it has been cut off, and comes back with its creature.
import assert from "node:assert/strict";
import { sees, seesItMove, withHarness } from "./harness.js";

await withHarness(async (harness) => {
  const demo = await harness.serve("demo", "--port", "0");
  const command = ["gateway", "hexapod", "--server", demo.grpc, "--world", "demo", "--port"];
  const gateway = await harness.serve(...command, "0");
  const page = await harness.open(gateway.url);
  await sees(page, "#follow option", /^creature 1$/); // Its rig has no model here.
  for (const name of ["skeleton", "gaze", "cones", "footholds", "probes", "effectors", "fk"]) {
    await page.dispatchEvent(`[name=${name}]`, "click");
  }

  const shownTimeS = async (): Promise<number> => {
    await page.evaluate(() => new Promise(requestAnimationFrame));
    return Number(await page.inputValue("#scrub"));
  };
  await seesItMove(page, () => {}); // So that there is a past to step into.
  await page.keyboard.press("Comma");
  await sees(page, "#pause", /Play/);
  const pausedS = await shownTimeS();
  assert.equal(await shownTimeS(), pausedS);
  await page.keyboard.press("Comma");
  assert.ok((await shownTimeS()) < pausedS);
  await page.keyboard.press("Period");
  assert.equal(await shownTimeS(), pausedS);
  await page.keyboard.press("KeyL");

  await page.getByRole("button", { name: "hexapod" }).dispatchEvent("click");
  const own = await sees(page, "#follow option", /\(you\)/);
  await gateway.stop();
  await sees(page, "#status", /Disconnected: the gateway does not answer/);
  await harness.serve(...command, new URL(gateway.url).port);
  await sees(page, "#status", /^Connected/);

  // A gamepad, which a browser without a display has no other way to get.
  await seesItMove(page, (ahead) =>
    page.evaluate(
      (axes) => void (navigator.getGamepads = () => [{ axes, buttons: [] } as unknown as Gamepad]),
      [0, ahead ? -1 : 1],
    ),
  );
  assert.equal(await sees(page, "#follow option", /\(you\)/), own);

  await demo.stop();
  await sees(page, "#status", /Disconnected: the server at .* is unavailable/);
});
