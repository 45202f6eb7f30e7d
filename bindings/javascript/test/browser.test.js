// The example page in Chromium: through Vite, and as it is. SCREENSHOT names a file to write.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer as createHttpServer } from "node:http";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { build, createServer, preview } from "vite";
import { cluster, pod } from "./cluster.js";

const host = "127.0.0.1";
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: [
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync",
  ],
});
after(() => browser.close());

async function open(t, server, path = "") {
  const page = await browser.newPage({ viewport: { width: 1040, height: 680 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  t.after(async () => {
    await page.close();
    server.closeAllConnections();
    server.close();
  });
  await page.goto(`http://${host}:${server.address().port}/${path}`);
  return { page, errors };
}

async function assertSampleIsShown({ page, errors }) {
  await page.waitForSelector("table");
  const text = await page.innerText("#output");
  assert.match(text, /slip\/wrong-unit.*quota\/exceeded|quota\/exceeded.*slip\/wrong-unit/s);
  assert.match(text, /Total of 4 pods.*cpu\s+1\.4/s);
  assert.match(text, /Deployment\/web in shop.*350m\s+proxy \+ app.*2Gi\s+while init container migrate/s);
  assert.deepEqual(errors, []);
}

const config = { root: "example", logLevel: "warn", preview: { host, port: 0 } };
await build(config);

/** The page that Vite builds, with a way to replace its text and get what it then shows. */
async function openBuilt(t) {
  const { page, errors } = await open(t, (await preview(config)).httpServer);
  t.after(() => assert.deepEqual(errors, []));
  async function paste(text) {
    await page.fill("#input", typeof text === "string" ? text : JSON.stringify(text));
    return page.innerText("#output");
  }
  return { page, errors, paste };
}

const podOf = (name, limits) => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name, uid: name },
  spec: { containers: [{ name, resources: { limits } }] },
});

test("the page that Vite builds, on a wide screen and a narrow one", async (t) => {
  const opened = await openBuilt(t);
  await assertSampleIsShown(opened);
  if (process.env.SCREENSHOT) await opened.page.screenshot({ path: process.env.SCREENSHOT });
  await opened.page.setViewportSize({ width: 360, height: 640 });
  assert.equal(await opened.page.evaluate("document.documentElement.scrollWidth"), 360);
});

test("a list's total agrees with its rows", async (t) => {
  const { paste } = await openBuilt(t);
  const done = { ...podOf("done", { memory: "8Gi" }), status: { phase: "Succeeded" } };
  const twice = podOf("b", { memory: "512Mi" });
  const items = [podOf("a", { memory: "1.5Gi" }), twice, twice, done];
  const shown = await paste(`\ufeff${JSON.stringify({ kind: "List", items })}\r\n`);
  assert.match(shown, /^No errors.*Total of 2 pods.*?memory\s+2Gi/s);
  assert.deepEqual(shown.match(/Pod\/\w+(?= in default\s*1 pod)/g), ["Pod/a", "Pod/b"]);

  const withResizedPod = await paste([...cluster, pod("web-1-x", "a", "1500m")].toSpliced(4, 1));
  assert.match(withResizedPod, /Total of 2 pods.*?cpu\s+2\.5.*Deployment\/web.*as they are.*2\.5/s);
});

test("YAML is read as Kubernetes reads it", async (t) => {
  const { paste } = await openBuilt(t);
  const shown = await paste(`---
# An empty document.
---
apiVersion: v1
kind: Pod
metadata: { name: big, creationTimestamp: 2024-01-01T00:00:00Z }
spec:
  containers:
    - &first { name: one, resources: { requests: { cpu: 0.1, memory: 1e9 } } }
    - { <<: *first, name: two }
`);
  assert.match(shown, /cpu\s+200m\s+one \+ two.*memory\s+1\.86Gi/s);
});

test("what was pasted stays text", async (t) => {
  const { page, paste } = await openBuilt(t);
  const markup = "<img src=x><b>bold</b>";
  assert.ok((await paste(podOf(markup, { [markup]: 1, constructor: 1 }))).includes(`Pod/${markup}`));
  assert.equal(await page.locator("#output img, #output b").count(), 0);
});

test("where there is nothing to total, the page says why", async (t) => {
  const { paste } = await openBuilt(t);
  const denied = { kind: "Status", apiVersion: "v1", status: "Failure", message: "pods is forbidden" };
  const answers = [
    ["", /^Paste manifests/],
    ["# nothing\n", /^Paste manifests/],
    ["a: [1\nb: 2", /no manifests in YAML or JSON.*line 2/s],
    ["hello", /no manifests/],
    [{ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "c" } }, /Nothing here makes pods/],
    [[podOf("a", { cpu: 1 }), podOf("c", { memory: "1GB" })], /did you mean 1G or 1Gi.*Pod\/c.*no totals/s],
    [denied, /pods is forbidden.*no totals/s],
  ];
  for (const [text, expected] of answers) assert.match(await paste(text), expected);
});

test("after Back, the totals are those of the text in the box", async (t) => {
  const { page, paste } = await openBuilt(t);
  await paste(podOf("mine", { cpu: 7 }));
  await page.goto("about:blank");
  await page.goBack();
  await page.waitForSelector("text=Total of 1 pod");
  assert.match(await page.inputValue("#input"), /mine/);
  assert.doesNotMatch(await page.innerText("#output"), /Deployment/);
});

test("the page in Vite's development server", async (t) => {
  const vite = await createServer({ root: "example", logLevel: "warn", server: { host, port: 0 } });
  await vite.listen();
  const opened = await open(t, vite.httpServer);
  t.after(() => vite.close());
  await assertSampleIsShown(opened);
});

/** Serves this folder, with an import map in the page and `sources` as its script-src. */
async function serveUnbundled(sources) {
  const imports = {
    libquantity: "/node_modules/libquantity/dist/index.js",
    yaml: "/node_modules/yaml/browser/index.js",
  };
  const map = JSON.stringify({ imports });
  const hash = createHash("sha256").update(map).digest("base64");
  const page = readFileSync("example/index.html", "utf8")
    .replace(/script-src [^;]*/, `script-src 'sha256-${hash}' ${sources}`)
    .replace("<title>", `<script type="importmap">${map}</script><title>`);
  const server = createHttpServer((request, response) => {
    const type = { js: "text/javascript", css: "text/css" }[request.url.split(".").pop()];
    response.setHeader("Content-Type", type ?? "text/html");
    response.end(type ? readFileSync(`.${request.url}`) : page);
  });
  await once(server.listen(0, host), "listening");
  return server;
}

test("the page without a bundler", async (t) => {
  const server = await serveUnbundled("'self' 'wasm-unsafe-eval'");
  await assertSampleIsShown(await open(t, server, "example/"));
});

test("a Content Security Policy must allow WebAssembly", async (t) => {
  const { errors } = await open(t, await serveUnbundled("'self'"), "example/");
  assert.match(errors.join(), /Content Security Policy/i);
});
