// Prints `operation corpus ours_ns peer_ns ratio` rows: medians of interleaved runs, per text.
import { readFileSync } from "node:fs";
import { quantityToScalar } from "@kubernetes/client-node/dist/util.js";
import { millicores, Quantity } from "libquantity";

const [MAX_TEXTS, ROUNDS] = process.env.QUANTITY_BENCH_QUICK ? [20_000, 5] : [100_000, 15];

/** The peer gives whole units, and is not charged for turning them into thousandths. */
const OPERATIONS = {
  javascript_millicores: millicores,
  javascript_quantity_milli_value: (text) => Quantity.parse(text).milliValue,
};

/** Whether the peer takes the text, and its thousandths fit a number. Both sides must agree. */
function isComparable(text) {
  let theirs;
  try {
    theirs = Number(quantityToScalar(text)) * 1000;
  } catch {
    return false;
  }
  if (Math.abs(theirs) > Number.MAX_SAFE_INTEGER) return false;
  for (const [name, ours] of Object.entries(OPERATIONS)) {
    if (Math.abs(Number(ours(text)) - theirs) > 1) throw new Error(`${name} disagrees on ${text}`);
  }
  return true;
}

function nanosecondsEach(convert, texts) {
  const start = performance.now();
  for (const text of texts) if (convert(text) === undefined) throw new Error(`no result: ${text}`);
  return ((performance.now() - start) * 1e6) / texts.length;
}

const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];

for (const corpus of ["manifest", "metrics"]) {
  const lines = readFileSync(`${process.argv[2]}/${corpus}.txt`, "utf8").trim().split("\n");
  // A program has its texts from JSON.parse.
  const texts = JSON.parse(JSON.stringify(lines.slice(0, MAX_TEXTS))).filter(isComparable);
  for (const [operation, convert] of Object.entries(OPERATIONS)) {
    const [ourTimes, peerTimes] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      ourTimes.push(nanosecondsEach(convert, texts));
      peerTimes.push(nanosecondsEach(quantityToScalar, texts));
    }
    const [ours, peer] = [median(ourTimes), median(peerTimes)];
    const figures = [ours, peer, peer / ours].map((figure) => figure.toFixed(2));
    console.log([operation, corpus, ...figures].join("\t"));
  }
}
