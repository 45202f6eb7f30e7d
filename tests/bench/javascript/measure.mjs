// Prints `operation corpus ours_ns peer_ns ratio` rows: medians of interleaved runs, per text or pod.
import { readFileSync } from "node:fs";
import { quantityToScalar, totalCPU, totalMemory } from "@kubernetes/client-node/dist/util.js";
import { inventory, millicores, podRequests, Quantity } from "libquantity";

const [MAX_TEXTS, ROUNDS] = process.env.QUANTITY_BENCH_QUICK ? [20_000, 9] : [100_000, 15];
const [corpora, podsFile] = process.argv.slice(2);

const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];

function nanosecondsEach(work, count) {
  const start = performance.now();
  work();
  return ((performance.now() - start) * 1e6) / count;
}

/** Each side does `count` things. */
function compare(operation, corpus, count, ours, peer) {
  const [ourTimes, peerTimes] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    ourTimes.push(nanosecondsEach(ours, count));
    peerTimes.push(nanosecondsEach(peer, count));
  }
  const [our, their] = [median(ourTimes), median(peerTimes)];
  const figures = [our, their, their / our].map((figure) => figure.toFixed(2));
  console.log([operation, corpus, ...figures].join("\t"));
}

const onEach = (items, convert) => () => {
  for (const item of items) if (convert(item) === undefined) throw new Error("no result");
};

/** The peer gives whole units, and is not charged for turning them into thousandths. */
const TEXT_OPERATIONS = {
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
  for (const [name, ours] of Object.entries(TEXT_OPERATIONS)) {
    if (Math.abs(Number(ours(text)) - theirs) > 1) throw new Error(`${name} disagrees on ${text}`);
  }
  return true;
}

function measureTexts(corpus) {
  const lines = readFileSync(`${corpora}/${corpus}.txt`, "utf8").trim().split("\n");
  // A program has its texts from JSON.parse.
  const texts = JSON.parse(JSON.stringify(lines.slice(0, MAX_TEXTS))).filter(isComparable);
  for (const [operation, convert] of Object.entries(TEXT_OPERATIONS)) {
    compare(operation, corpus, texts.length, onEach(texts, convert), onEach(texts, quantityToScalar));
  }
}

const clientTotals = (pod) => [totalCPU(pod).request, totalMemory(pod).request];

function requireAgreement(pods, { requests }) {
  const totals = pods.map(clientTotals);
  for (const [index, name] of ["cpu", "memory"].entries()) {
    const theirs = totals.reduce((sum, total) => sum + Number(total[index]), 0);
    for (const ours of [requests[name], Quantity.sum(pods.map((pod) => podRequests(pod)[name]))]) {
      if (Math.abs(ours.toNumber() / theirs - 1) > 1e-9) throw new Error(`the ${name} differs`);
    }
  }
}

function measurePods() {
  const text = readFileSync(podsFile, "utf8");
  const list = JSON.parse(text);
  const pods = list.items;
  requireAgreement(pods, inventory(list).total);
  const corpus = "running_pods";
  compare(
    "javascript_pod_requests", corpus, pods.length,
    onEach(pods, (pod) => podRequests(pod)), onEach(pods, clientTotals),
  );
  compare(
    "javascript_inventory_total", corpus, pods.length,
    () => inventory(list).total, () => JSON.parse(text),
  );
}

measureTexts("manifest");
measureTexts("metrics");
measurePods();
