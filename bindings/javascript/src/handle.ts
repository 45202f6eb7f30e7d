// What outlives a call: the memory of an Inventory or a Policy.
import type { Pointer } from "./exports.js";
import { calls, recover } from "./wasm.js";

const finalizer = new FinalizationRegistry<() => void>((release) => release());

/** As arguments, these take more of the stack than the library does: 64 KiB. */
const PADDING = new Array<undefined>(8192);
const doNothing = () => {};

export class Handle {
  #pointer: Pointer;
  #isInUse = false;
  /** Why there is no pointer. */
  #loss = "has been freed";
  readonly #noun: string;
  readonly #release: () => void;

  constructor(noun: string, pointer: Pointer, free: (handle: Pointer) => void) {
    this.#noun = noun;
    this.#pointer = pointer;
    this.#release = free.bind(undefined, pointer);
    finalizer.register(this, this.#release, this);
  }

  read<T>(work: (pointer: Pointer) => T): T {
    if (!this.#pointer) throw new TypeError(`the ${this.#noun} ${this.#loss}`);
    if (this.#isInUse) throw new TypeError(`the ${this.#noun} is in use by the call that ran this`);
    this.#isInUse = true;
    try {
      return work(this.#pointer);
    } finally {
      this.#isInUse = false;
    }
  }

  /** If the stack is nearly full, it overflows before the change starts. */
  change<T>(work: (pointer: Pointer) => T): T {
    Reflect.apply(doNothing, undefined, PADDING);
    const open = recover();
    try {
      return this.read(work);
    } finally {
      if (calls.open !== open) {
        this.#pointer = 0;
        this.#loss = "is lost, since a change to it was cut short";
        finalizer.unregister(this);
      }
    }
  }

  free(): void {
    if (!this.#pointer) return;
    this.change(() => {
      finalizer.unregister(this);
      this.#pointer = 0;
      this.#release();
    });
  }
}
