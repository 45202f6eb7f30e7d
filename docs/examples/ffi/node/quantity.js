// A small binding to libquantity through koffi.
'use strict';

const koffi = require('koffi');

const ERROR_OVERFLOW = 4;
const TEXT_SIZE = 10016;

const library = koffi.load('libquantity.so.1');

// A qty_quantity is passed as the address of a typed array, so koffi never copies or converts it.
const qty = {
  statusText: library.func('const char *qty_status_text(int32_t)'),
  parse: library.func('int32_t qty_parse(void *, const void *, size_t)'),
  clear: library.func('void qty_clear(void *)'),
  toString: library.func('int32_t qty_to_string(const void *, void *, size_t, _Out_ size_t *)'),
  milliValue: library.func('int32_t qty_milli_value(const void *, _Out_ int64_t *)'),
  toDouble: library.func('double qty_to_double(const void *)'),
  cmp: library.func('int qty_cmp(const void *, const void *)'),
  add: library.func('int32_t qty_add(void *, const void *, const void *)'),
  sub: library.func('int32_t qty_sub(void *, const void *, const void *)'),
  mulInt64: library.func('int32_t qty_mul_int64(void *, const void *, int64_t)'),
};

class QuantityError extends Error {
  constructor(status) {
    super(qty.statusText(status));
    this.status = status;
  }
}

function check(status) {
  if (status !== 0) throw new QuantityError(status);
}

// Releases what a big value owns once its Quantity is collected.
const finalizer = new FinalizationRegistry((storage) => qty.clear(storage));

class Quantity {
  #storage = new BigInt64Array(2); // 16 zero bytes: the quantity 0.

  constructor(text = '0') {
    const bytes = Buffer.from(text);
    check(qty.parse(this.#storage, bytes, bytes.length));
    finalizer.register(this, this.#storage);
  }

  toString() {
    const buffer = Buffer.allocUnsafe(TEXT_SIZE);
    const length = [0];
    check(qty.toString(this.#storage, buffer, buffer.length, length));
    return buffer.toString('utf8', 0, length[0]);
  }

  toNumber() {
    return qty.toDouble(this.#storage);
  }

  // A BigInt, since a Number is exact only up to 2^53.
  milliValue() {
    const value = new BigInt64Array(1);
    check(qty.milliValue(this.#storage, value));
    return value[0];
  }

  compare(other) {
    return qty.cmp(this.#storage, other.#storage);
  }

  add(other) {
    return this.#combine(qty.add, other.#storage);
  }

  sub(other) {
    return this.#combine(qty.sub, other.#storage);
  }

  // Takes a BigInt. koffi would pass one past 64 bits as some other number.
  mul(factor) {
    if (BigInt.asIntN(64, factor) !== factor) throw new QuantityError(ERROR_OVERFLOW);
    return this.#combine(qty.mulInt64, factor);
  }

  #combine(call, operand) {
    const result = new Quantity();
    check(call(result.#storage, this.#storage, operand));
    return result;
  }
}

module.exports = { Quantity, QuantityError };
