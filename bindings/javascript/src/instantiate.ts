// Undoes what build.js did to the module.
import { CODE_END, LOCALS_AT, PACKED, SIZE, UNPACKER } from "./binary.js";

const PAGE_SIZE = 65536;

interface Unpacker {
  memory: WebAssembly.Memory;
  unpack: (out: number, size: number, packed: number) => void;
  join: (out: number, codeEnd: number, apart: number, localsAt: number) => void;
}

function decode(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

const exportsOf = (code: BufferSource, imports?: WebAssembly.Imports): unknown =>
  new WebAssembly.Instance(new WebAssembly.Module(code), imports).exports;

export function instantiate(env: WebAssembly.ModuleImports): unknown {
  const { memory, unpack, join } = exportsOf(decode(UNPACKER)) as Unpacker;
  const packed = decode(PACKED);
  const apart = PAGE_SIZE * memory.grow(Math.ceil((2 * SIZE) / PAGE_SIZE));
  // The module takes the place of its packed form.
  const out = apart + SIZE;
  new Uint8Array(memory.buffer).set(packed, out);
  unpack(apart, SIZE, out);
  join(out, CODE_END, apart, LOCALS_AT);
  return exportsOf(new Uint8Array(memory.buffer, out, SIZE), { env });
}
