// Edits a model file.

/** Gives every node another name. */
export function renamed(glb: Buffer, rename: (name: string) => string): Buffer {
  const end = 20 + glb.readUInt32LE(12);
  const document = JSON.parse(glb.toString("utf8", 20, end)) as { nodes: { name?: string }[] };
  for (const node of document.nodes) node.name = rename(node.name ?? "");
  const text = JSON.stringify(document);
  const json = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const whole = Buffer.concat([glb.subarray(0, 20), json, glb.subarray(end)]);
  whole.writeUInt32LE(whole.length, 8);
  whole.writeUInt32LE(json.length, 12);
  return whole;
}
