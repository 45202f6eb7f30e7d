// The example page in Chromium: through Vite, and as it is. SCREENSHOT names a file to write.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer as createHttpServer } from "node:http";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { build, createServer, preview } from "vite";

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
  const page = await browser.newPage({ viewport: { width: 960, height: 420 } });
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
  assert.match(text, /web \(Burstable\).*cpu\s+350m.*memory\s+2Gi\s+init container migrate/s);
  assert.match(text, /slip\/wrong-unit/);
  assert.deepEqual(errors, []);
}

test("the page that Vite builds", async (t) => {
  const config = { root: "example", logLevel: "warn", preview: { host, port: 0 } };
  await build(config);
  const { page, errors } = await open(t, (await preview(config)).httpServer);
  await assertSampleIsShown({ page, errors });
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });

  async function paste(text) {
    await page.fill("#input", text);
    return page.innerText("#output");
  }
  const markup = "<img src=x><b>bold</b>";
  const podOf = (name, limits) => ({
    metadata: { name },
    spec: { containers: [{ name, resources: { limits } }] },
  });
  const items = [podOf(markup, { memory: "1.5Gi", [markup]: 1 }), podOf("b", { memory: "512Mi" })];
  items.push({ ...podOf("done", { memory: "8Gi" }), status: { phase: "Succeeded" } });
  const shown = await paste(`\ufeff${JSON.stringify({ items })}\r\n`);
  assert.match(shown, /^Unfinished pods: 2.*?memory\s+2Gi/s);
  assert.ok(shown.includes(`${markup} (Burstable)`));
  assert.equal(await page.locator("#output img, #output b").count(), 0);

  items.push(podOf("c", { memory: "1GB" }), null);
  assert.match(await paste(JSON.stringify({ items })), /no total.*did you mean 1G or 1Gi/s);
  assert.match(await paste("kind: Pod"), /This is not JSON/);
  assert.equal(await paste(""), "");
  assert.deepEqual(errors, []);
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
  const map = '{"imports":{"libquantity":"/node_modules/libquantity/dist/index.js"}}';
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
