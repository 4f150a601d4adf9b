// Prints the types, layouts and constants of footfall.h as TypeScript. Usage: main.ts HEADER
import { readFileSync } from "node:fs";
import { type Call, type Field, Header, type Struct } from "./header.js";

const header = new Header(readFileSync(process.argv[2] ?? "", "utf8"));
const structs = [...header.structs.values()];

function rawType(type: string): string {
  return type === "u64" ? "bigint" : "number";
}

function readType(type: string, count?: number): string {
  if (count) return `${readType(type)}[]`;
  if (header.structs.has(type)) return `Structs["${type}"]`;
  return type === "bool" ? "boolean" : rawType(type);
}

function givenType(type: string, count?: number): string {
  if (count) return `ArrayLike<${givenType(type)}>`;
  if (type === "*char") return "string | Memory";
  if (type === "*void") return "Memory";
  if (type.startsWith("*")) return `Pointer<${givenType(type.slice(1))}>`;
  return header.structs.has(type) ? `Given["${type}"]` : readType(type);
}

function resultOf({ parameters }: Call): Field | undefined {
  const last = parameters.at(-1);
  return last?.writable ? last : undefined;
}

function rawSignature({ name, parameters }: Call): string {
  const list = parameters.map((each) => `${each.name}: ${rawType(each.type)}`);
  return `${name}: (${list.join(", ")}) => number;`;
}

function signature(call: Call): string {
  const result = resultOf(call);
  const given = call.parameters.filter((each) => each !== result);
  const list = given.map((each) => `${each.name}: ${givenType(each.type)}`);
  const returns = { status: "void", "*char": "string" }[call.returns] ?? readType(call.returns);
  const type = result ? readType(result.type.slice(1)) : returns;
  return `${call.name}: (${list.join(", ")}) => ${type};`;
}

function structTypes(member: (field: Field) => string): string {
  return structs.map(({ name, fields }) => `${name}: {${fields.map(member).join("")}};`).join("\n");
}

function layout({ name, bytes, fields, defaults }: Struct): [string, object] {
  const entries = fields.map((field) => [field.name, [field.offset, field.type, field.count ?? 0]]);
  return [name, { bytes, fields: Object.fromEntries(entries) as object, defaults }];
}

function offsets({ name, bytes, fields }: Struct): [string, object] {
  return [name, { bytes, ...Object.fromEntries(fields.map((each) => [each.name, each.offset])) }];
}

function callLayout(call: Call): [string, object] {
  const { name, returns, parameters } = call;
  const list = parameters.map(({ type, writable }) => ({ type, writable }));
  return [name, { returns, parameters: list }];
}

const table = (entries: [string, object][]): string => JSON.stringify(Object.fromEntries(entries));

console.log(`// Generated from footfall.h by client/web/generate-bindings.
import type { CallLayout, Memory, Pointer, StructLayout } from "../core/layout.js";
${[...header.constants].map(([name, value]) => `export const ${name} = ${value};`).join("\n")}
/** Each struct as it is read. A pointer is an address. */
export interface Structs {
${structTypes(({ name, type, count }) => `${name}: ${readType(type, count)};`)}
}
/** Each struct as it is given. What is left out has its default. */
export interface Given {
${structTypes(({ name, type, count }) => `${name}?: ${givenType(type, count)};`)}
}
export interface RawCalls {
${header.calls.map(rawSignature).join("\n")}
}
export interface Calls {
${header.calls.map(signature).join("\n")}
}
/** Each struct's size and its fields' offsets. */
export const OFFSETS = ${table(structs.map(offsets))};
export const STRUCTS: Record<string, StructLayout> = ${table(structs.map(layout))};
export const CALLS: Record<string, CallLayout> = ${table(header.calls.map(callLayout))};`);
