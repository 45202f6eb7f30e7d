// The library's one instance, and access to its memory.
import { binary, SHIFT } from "./binary.js";
import type { Exports, Pointer } from "./exports.js";

/** The callbacks of objects.h, without their context. */
export interface Callbacks {
  type(node: Pointer): number;
  member(node: Pointer, name: Pointer, length: number): Pointer;
  element(node: Pointer, index: number, key: Pointer, keyLength: Pointer): Pointer;
  text(node: Pointer, length: Pointer): Pointer;
}

let host: Callbacks;

/** Makes `next` answer the library's callbacks. Returns what did so before. */
export function exchangeHost(next: Callbacks): Callbacks {
  const previous = host;
  host = next;
  return previous;
}

type Import = (context: 0, ...args: [number, number, number, number, number]) => number;

const env: Record<`qty_js_${keyof Callbacks}`, Import> = {
  qty_js_type: (_, node) => host.type(node),
  qty_js_member: (_, node, name, length) => host.member(node, name, length),
  qty_js_element: (_, node, index, _last, key, length) => host.element(node, index, key, length),
  qty_js_text: (_, node, length) => host.text(node, length),
};

function instantiate(): Exports {
  // Undoes what build.js did. The array keeps the low 8 bits.
  const code = new Uint8Array(binary.length);
  for (let i = 0; i < code.length; i++) code[i] = binary.charCodeAt(i) - SHIFT;
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(code), { env });
  // The engine finds a function faster in a copy than in its own frozen dictionary.
  return { ...exports } as unknown as Exports;
}

export const wasm = instantiate();
wasm._initialize();

let byteView = new Uint8Array(0);
let dataView = new DataView(byteView.buffer);

/** A view that lasts until the next call of the library: memory that grows empties its views. */
function bytes(): Uint8Array {
  if (byteView.length === 0) {
    byteView = new Uint8Array(wasm.memory.buffer);
    dataView = new DataView(byteView.buffer);
  }
  return byteView;
}

function data(): DataView {
  bytes();
  return dataView;
}

// A pointer past 2 GiB comes out of the module as a negative number.
export const getInt32 = (at: Pointer): number => data().getInt32(at >>> 0, true);
export const getInt64 = (at: Pointer): bigint => data().getBigInt64(at >>> 0, true);
export const getDouble = (at: Pointer): number => data().getFloat64(at >>> 0, true);

/** The number nearest to an int64. */
export function getInt64AsNumber(at: Pointer): number {
  return getInt32(at + 4) * 2 ** 32 + (getInt32(at) >>> 0);
}

/** A count, where the largest int64 means that there is no bound. */
export function getCount(at: Pointer): number {
  return getInt64(at) === 2n ** 63n - 1n ? Infinity : getInt64AsNumber(at);
}

export function setInt32(at: Pointer, value: number): void {
  data().setInt32(at >>> 0, value, true);
}

/** A block of zeros, to be released with `wasm.free`. */
export function allocate(size: number): Pointer {
  const block = wasm.malloc(size) >>> 0;
  if (block === 0) throw new RangeError("libquantity is out of memory");
  bytes().fill(0, block, block + size);
  return block;
}

/** For what a call gives through pointers: room for the largest such struct, qty_diagnosis. */
export const OUT = allocate(104);

// Up to this length, a loop over ASCII is faster than a call of the encoder or the decoder.
const SHORT_TEXT = 32;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** The text at `at`: `length` bytes, or those up to a NUL. */
export function getText(at: Pointer, length?: number): string {
  const view = bytes();
  const start = at >>> 0;
  const end = length === undefined ? view.indexOf(0, start) : start + length;
  if (end - start <= SHORT_TEXT) {
    let text = "";
    let i = start;
    for (let byte; i < end && (byte = view[i] as number) < 0x80; i++) {
      text += String.fromCharCode(byte);
    }
    if (i === end) return text;
  }
  return decoder.decode(view.subarray(start, end));
}

/** Holds one text at a time for the library to read. It keeps its memory for reuse. */
export class TextBuffer {
  pointer: Pointer = 0;
  #size = 0;

  /** Stores `text` at `pointer`, which may move. Returns its length in bytes. */
  set(text: string): number {
    const { length } = text;
    // One UTF-16 unit takes at most three bytes.
    if (3 * length >= this.#size) this.#grow(3 * length + 3 * SHORT_TEXT);
    const view = bytes();
    const start = this.pointer;
    if (length <= SHORT_TEXT) {
      let bits = 0;
      for (let i = 0; i < length; i++) bits |= view[start + i] = text.charCodeAt(i);
      if (bits < 0x80) return length;
    }
    return encoder.encodeInto(text, view.subarray(start, start + this.#size)).written;
  }

  #grow(size: number): void {
    const larger = allocate(size);
    wasm.free(this.pointer);
    this.pointer = larger;
    this.#size = size;
  }
}

/** For the one text that a call takes. */
export const input = new TextBuffer();
