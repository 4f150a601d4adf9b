// The command line of `strip`.
import { readFileSync, statSync } from "node:fs";
import { parseArgs } from "node:util";
import { type InputFile, type Job, VIEWS, type View, messageOf } from "./job.js";

const MAX_TILES = 256;
const MAX_COLUMNS = 24;
const MAX_INPUT_MIB = 64;

export const USAGE = `Usage: strip CLIP.glb... --out STRIP.png [options]

Renders frames of each clip's first animation, with the camera following the creature.

  --ground MESH.obj   the ground that the clips were baked on (default: flat)
  --from S, --to S    the first and last frame's time (default: the whole clip)
  --frames N          frames for each clip (default: 8)
  --columns N         frames in a row (default: up to 8)
  --view NAME         ${Object.keys(VIEWS).join(", ")} (default: side)
  --skeleton          draw the bones over the mesh

CHROMIUM names the browser (default: /usr/bin/chromium).`;

function readInputs(paths: string[]): InputFile[] {
  let totalBytes = 0;
  return paths.map((name) => {
    try {
      totalBytes += statSync(name).size;
      if (totalBytes > MAX_INPUT_MIB << 20) {
        throw new Error(`the inputs together pass the limit of ${MAX_INPUT_MIB} MiB`);
      }
      return { name, base64: readFileSync(name, "base64") };
    } catch (error) {
      throw new Error(`${name}: ${messageOf(error)}`);
    }
  });
}

function seconds(flag: string, text: string): number {
  const value = Number(text);
  if (text.trim() !== "" && Number.isFinite(value) && value >= 0) return value;
  throw new Error(`--${flag}: "${text}" is not a number of seconds`);
}

function count(flag: string, text: string, most: number): number {
  const value = Number(text);
  if (Number.isInteger(value) && value >= 1 && value <= most) return value;
  throw new Error(`--${flag}: "${text}" is not a whole number from 1 to ${most}`);
}

function view(text: string): View {
  if (Object.hasOwn(VIEWS, text)) return text as View;
  throw new Error(`--view: "${text}" is not one of ${Object.keys(VIEWS).join(", ")}`);
}

/** Nothing, if help was asked for. */
export function readOptions(args: string[]): { job: Job; out: string } | undefined {
  const text = { type: "string" } as const;
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      out: text,
      ground: text,
      from: text,
      to: text,
      frames: text,
      columns: text,
      view: text,
      skeleton: { type: "boolean" },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) return undefined;
  if (positionals.length === 0 || !values.out) throw new Error(`name a clip and --out\n\n${USAGE}`);

  const frames = count("frames", values.frames ?? "8", Math.floor(MAX_TILES / positionals.length));
  const fromS = seconds("from", values.from ?? "0");
  const toS = values.to === undefined ? undefined : seconds("to", values.to);
  if (toS !== undefined && toS < fromS) throw new Error("--to is before --from");
  const files = readInputs(values.ground ? [...positionals, values.ground] : positionals);
  const job: Job = {
    clips: files.slice(0, positionals.length),
    ground: files[positionals.length],
    fromS,
    toS,
    frames,
    columns: Math.min(frames, count("columns", values.columns ?? "8", MAX_COLUMNS)),
    view: view(values.view ?? "side"),
    skeleton: values.skeleton ?? false,
  };
  return { job, out: values.out };
}
