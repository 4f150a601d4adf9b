// What the package's tests share. Their first argument is the `footfall` command.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Texture } from "three";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

export const footfallCommand = process.argv[2] ?? "";
export const wasmFolder = process.env.FOOTFALL_WASM32 ?? resolve("../../build/dist/wasm32");
export const work = mkdtempSync(join(tmpdir(), "footfall-web-"));
process.on("exit", () => rmSync(work, { recursive: true, force: true }));

export function run(program: string, args: string[], cwd = "."): string {
  const env = { ...process.env, FOOTFALL: footfallCommand, FOOTFALL_WASM32: wasmFolder };
  try {
    return execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
  } catch (error) {
    console.error((error as { stdout?: string }).stdout);
    throw error;
  }
}

export function readWasm(): Buffer {
  return readFileSync(join(wasmFolder, "lib/footfall.wasm"));
}

/** Gives the path of a built-in creature's model, whose one clip goes straight ahead. */
export function bake(creature: string, seconds = 0.1, speedMps = 0): string {
  const [route, model] = [join(work, "route.csv"), join(work, `${creature}.glb`)];
  writeFileSync(route, `time,x,y,z,yaw\n0,0,0,0,0\n${seconds},0,0,${seconds * speedMps},0\n`);
  run(footfallCommand, ["bake", creature, "--path", route, "--out", model]);
  return model;
}

/** Reads a GLB without its textures, which Node cannot decode. */
export function load(path: string): Promise<GLTF> {
  const blank = { name: "blank", loadTexture: () => Promise.resolve(new Texture()) };
  const loader = new GLTFLoader().register(() => blank);
  return loader.parseAsync(new Uint8Array(readFileSync(path)).buffer, "");
}
