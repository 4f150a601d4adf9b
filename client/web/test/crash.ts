// The demo on a server of its own, which is killed before it has saved any player: the demo and the
// viewer both join afresh, and put their creatures back.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sees, withHarness } from "./harness.js";

const data = await mkdtemp(join(tmpdir(), "footfall-"));
let kill = async (): Promise<void> => {};

/** Kills the one before, and gives the new one's address. */
async function startServer(listen: string): Promise<string> {
  await kill();
  const flags = ["--listen", listen, "--metrics", "", "--data", data, "--checkpoint-s", "3600"];
  const child = spawn(`${process.argv[2]}d`, flags, { stdio: ["ignore", "inherit", "pipe"] });
  const exit = once(child, "exit");
  kill = async () => {
    child.kill("SIGKILL");
    await exit;
  };
  return new Promise((resolve, reject) => {
    let log = "";
    child.stderr.on("data", (text) => {
      log += String(text);
      const address = /"address":"([^"]+)"/.exec(log)?.[1];
      if (address) resolve(address);
    });
    exit.then(() => reject(new Error(`footfalld did not start: ${log}`)), reject);
  });
}

try {
  const server = await startServer("127.0.0.1:0");
  await withHarness(async (harness) => {
    const demo = await harness.serve("demo", "--port", "0", "--server", server);
    const page = await harness.open(demo.url);
    await page.getByRole("button", { name: "hexapod" }).dispatchEvent("click");
    await sees(page, "#follow option", /\(you\)/);

    await kill();
    await sees(page, "#status", /Disconnected/);
    await startServer(server);
    await sees(page, "#status", /^Connected/);
    await sees(page, "#follow option", /\(you\)/);
    await sees(page, "#follow option", / 101$/);
  });
} finally {
  await kill();
  await rm(data, { recursive: true });
}
