// A key press in one tab moves a creature in another, and so does a click on it.
import { sees, seesItMove, until, withHarness } from "./harness.js";

await withHarness(async (harness) => {
  const demo = await harness.serve("demo", "--port", "0");
  const [player, onlooker] = [await harness.open(demo.url), await harness.open(demo.url)];

  await player.getByRole("button", { name: "biped" }).dispatchEvent("click");
  const label = (await sees(player, "#follow option", /\(you\)/)).replace(" (you)", "");
  await onlooker.selectOption("#follow", { label }, { force: true });
  await sees(onlooker, "#motion", /standing/);

  await seesItMove(onlooker, async (ahead) => {
    await player.keyboard.up(ahead ? "KeyS" : "KeyW");
    await player.keyboard.down(ahead ? "KeyW" : "KeyS");
  });
  await player.keyboard.up("KeyW");
  await player.keyboard.up("KeyS");
  await sees(onlooker, "#motion", /standing/);

  // The camera keeps it in the middle of the window.
  const { width, height } = onlooker.viewportSize() ?? { width: 0, height: 0 };
  const stood = await sees(player, "#place", /x/);
  await until(onlooker, "the shove has not moved it", async () => {
    await onlooker.mouse.click(width / 2, height / 2);
    await onlooker.selectOption("#follow", { label }, { force: true }); // If a passer-by took it.
    return (await sees(player, "#place", /x/)) !== stood;
  });

  await player.getByRole("button", { name: "biped" }).dispatchEvent("click");
  await onlooker.locator("#follow option", { hasText: label }).waitFor({ state: "detached" });
});
