// The `validate` command: runs the Khronos validator on GLB files, and fails on any error.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

interface Issue {
  code: string;
  message: string;
  pointer?: string;
  severity: number;
}

interface Validator {
  validateBytes(bytes: Uint8Array, options: object): Promise<{ issues: { messages: Issue[] } }>;
}

const ERROR = 0;
const WARNING = 1;
const validator = createRequire(import.meta.url)("gltf-validator") as Validator;

for (const path of process.argv.slice(2)) {
  try {
    const { issues } = await validator.validateBytes(readFileSync(path), { maxIssues: 0 });
    for (const { severity, code, pointer, message } of issues.messages) {
      if (severity > WARNING) continue;
      const kind = severity === ERROR ? "error" : "warning";
      console.error(`${path}: ${kind}: ${code} at ${pointer ?? "/"}: ${message}`);
      if (severity === ERROR) process.exitCode = 1;
    }
  } catch (error) {
    console.error(`${path}: error: ${String(error)}`);
    process.exitCode = 1;
  }
}
