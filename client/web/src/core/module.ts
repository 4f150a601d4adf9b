// Finds and compiles footfall.wasm.

/** A copy of footfall.wasm that you serve yourself, by its address or as it is. */
export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

let builtIn: Promise<WebAssembly.Module> | undefined;

// It is inside a script, since that is the one kind of file that every bundler carries along.
async function compileBuiltIn(): Promise<WebAssembly.Module> {
  const text = atob((await import("footfall.wasm.gz")).default);
  const gzipped = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) gzipped[i] = text.charCodeAt(i);
  const stream = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

export async function compileModule(source?: WasmSource): Promise<WebAssembly.Module> {
  if (source === undefined) return (builtIn ??= compileBuiltIn());
  if (typeof source === "string" || source instanceof URL) {
    const response = await fetch(source);
    if (!response.ok) throw new Error(`${String(source)}: HTTP ${response.status}`);
    return WebAssembly.compile(await response.arrayBuffer());
  }
  return source instanceof WebAssembly.Module ? source : WebAssembly.compile(source);
}
