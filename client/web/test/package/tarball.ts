// The packed package, installed in an empty project with no registry, walks a model in Chromium.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Report } from "./consumer/main.js";
import { withSite } from "./static-site.js";
import { bake, run, work } from "./support.js";

const project = join(work, "project");
const tool = (name: string): string => resolve("node_modules/.bin", name);
const { version } = JSON.parse(readFileSync("package.json", "utf8")) as { version: string };

function install(): void {
  run("./build-package", [work]);
  cpSync("test/package/consumer", project, { recursive: true });
  cpSync(bake("hexapod"), join(project, "hexapod.glb"));
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  const others = ["three", "@bufbuild/protobuf"].map((name) => resolve("node_modules", name));
  const tarball = join(work, `footfall-web-${version}.tgz`);
  const quietly = ["--offline", "--ignore-scripts", "--no-audit", "--install-links=false"];
  run("npm", ["install", ...quietly, tarball, ...others], project);
  mkdirSync(join(project, "node_modules/@types"));
  symlinkSync(resolve("node_modules/@types/three"), join(project, "node_modules/@types/three"));
}

function writePages(): void {
  // This checks the package's declarations too, and leaves main.js for the plain page.
  run(tool("tsc"), ["--strict", "--target", "es2022", "--module", "nodenext", "main.ts"], project);
  run(tool("esbuild"), ["main.ts", "--bundle", "--format=esm", "--outfile=bundle.js"], project);
  const imports = {
    three: "./node_modules/three/build/three.module.js",
    "three/addons/": "./node_modules/three/examples/jsm/",
    "@footfall/web": "./node_modules/@footfall/web/index.js",
    "@footfall/web/core": "./node_modules/@footfall/web/core.js",
    "@footfall/web/client": "./node_modules/@footfall/web/client.js",
  };
  const page = (head: string, script: string): string =>
    `<link rel="icon" href="data:,">${head}<script type="module" src="${script}"></script>`;
  const importMap = `<script type="importmap">${JSON.stringify({ imports })}</script>`;
  writeFileSync(join(project, "plain.html"), page(importMap, "main.js"));
  writeFileSync(join(project, "bundled.html"), page("", "bundle.js"));
}

function checkCoreInNode(): void {
  const program = `import { Core } from "@footfall/web/core";
    console.log((await Core.load()).calls.footfall_version());`;
  assert.equal(run("node", ["--input-type=module", "--eval", program], project).trim(), version);
}

install();
writePages();
checkCoreInNode();
await withSite(project, async (open) => {
  const reports: Report[] = [];
  for (const name of ["plain.html", "bundled.html"]) {
    const page = await open(name);
    const report = JSON.parse((await page.textContent("pre")) ?? "") as Report;
    console.log(name, report);
    const { steps, slide, gap, top } = report.walk;
    assert.ok(steps > 40, "it steps");
    assert.ok(slide < 0.002, "its feet hold");
    assert.ok(gap < 0.005, "its feet are on the ground");
    assert.ok(Math.abs(top - 0.24) < 0.005, "it reaches the top stair");
    assert.ok(report.triangles > 1000, "it is drawn there");
    assert.equal(report.version, version);
    assert.deepEqual(report.client, ["function", "footfall.v1.Intent"]);
    reports.push(report);
  }
  assert.deepEqual(reports[0], reports[1]);
});
