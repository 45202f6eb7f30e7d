// Adds up its arguments: node total.js 1.5Gi 512Mi
'use strict';

const { Quantity } = require('./quantity');

try {
  const amounts = process.argv.slice(2).map((text) => new Quantity(text));
  console.log(`${amounts.reduce((total, amount) => total.add(amount), new Quantity())}`);
} catch (error) {
  console.error(`total: ${error.message}`);
  process.exitCode = 1;
}
