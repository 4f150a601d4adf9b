// Through TLS and with a token, the viewer shows a model whose names are markup, as text.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, resolve } from "node:path";
import { createInterface } from "node:readline";
import { renamed } from "./glb.js";
import { sees, withHarness } from "./harness.js";

const MARKUP = `<img src=x onerror="alert('x')">`;
const program = process.argv[2] ?? "";
const footfall = (...args: string[]): Buffer => execFileSync(program, args);

const certificates = resolve("../../tests/operations/certificates");
const folder = mkdtempSync(`${tmpdir()}/footfall-`);
process.chdir(folder);
execFileSync(certificates);
const tls = ["--tls-cert", "server.pem", "--tls-key", "server.key"];
const flags = [...tls, "--token-key", "token.key", "--listen", "127.0.0.1:0", "--metrics", ""];
const daemon = spawn(`${dirname(program)}/footfalld`, flags);
try {
  let address = "";
  for await (const line of createInterface(daemon.stderr)) {
    if ((address = (JSON.parse(line) as { address?: string }).address ?? "")) break;
  }
  const token = (role: string): string =>
    String(footfall("token", "--key", "token.key", "--role", role)).trim();
  writeFileSync("token", token("writer"));
  const server = ["--server", address, "--server-ca", "ca.pem", "--token-file", "token"];
  const model = `${MARKUP}.glb`;
  footfall("bake", "biped", "--out", "plain.glb");
  writeFileSync(model, renamed(readFileSync("plain.glb"), (name) => `${name} ${MARKUP}\n`));

  await withHarness(async (harness) => {
    const demo = await harness.serve("demo", "--port", "0");
    footfall("save", "--server", demo.grpc, "--world", "demo", "--out", "snapshot");
    await demo.stop();
    footfall("restore", "snapshot", "--world", "w", ...server);
    const where = ["--world", "w", "--port", "0"];
    const gateway = await harness.serve("gateway", model, ...where, ...server, ...tls);
    assert.match(gateway.url, /^https:/);

    const page = await harness.open(`${gateway.url}#token=${token("player")}`);
    await page.getByRole("button", { name: MARKUP }).dispatchEvent("click");
    await sees(page, "#follow option", /onerror.*\(you\)/);
    await page.dispatchEvent("[name=controls]", "click");
    await sees(page, "#control", /onerror/);
    assert.equal(await page.locator("[onerror]").count(), 0);

    await page.goto(`${gateway.url}?world=w`);
    await sees(page, "#error", /add #token=TOKEN/);
  });
} finally {
  daemon.kill();
  rmSync(folder, { recursive: true });
}
