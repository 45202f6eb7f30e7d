// Answers test_bindings.py through the koffi example. Needs node's --expose-gc.
'use strict';

const { readFileSync } = require('node:fs');
const { Quantity, QuantityError } = require('../../docs/examples/ffi/node/quantity');

const operations = {
  text: (a) => a,
  milli: (a) => a.milliValue(),
  double: (a) => a.toNumber(),
  cmp: (a, b) => a.compare(new Quantity(b)),
  add: (a, b) => a.add(new Quantity(b)),
  sub: (a, b) => a.sub(new Quantity(b)),
  mul: (a, b) => a.mul(BigInt(b)),
};

function answer(line) {
  const [operation, a, b] = line.split('\t');
  try {
    return `${operations[operation](new Quantity(a), b)}`;
  } catch (error) {
    if (!(error instanceof QuantityError)) throw error;
    return `error ${error.status}`;
  }
}

console.log(readFileSync(0, 'utf8').split('\n').slice(0, -1).map(answer).join('\n'));

// Finalizers run in a task of their own after a collection, and not at exit.
setImmediate(() => {
  globalThis.gc();
  setImmediate(() => {});
});
