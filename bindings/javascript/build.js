// Builds dist/: the library as WebAssembly, inside the JavaScript that tsc makes of src/.
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));

const run = (command, args, input = "") => spawnSync(command, args, { input, encoding: "utf8" });
const succeeds = (...what) => run(...what).status === 0;

function fail(message) {
  process.stderr.write(`libquantity: ${message}\n`);
  process.exit(1);
}

function step(command, ...args) {
  const { status, stdout, stderr, error } = run(command, args);
  if (status !== 0) fail(`${command} failed:\n${error?.message ?? stdout + stderr}`);
}

/** The Debian packages of what the build needs and does not find. */
function missingPackages() {
  const clang = (...args) => ["clang", ["--target=wasm32-wasi", ...args]];
  const found = {
    meson: succeeds("meson", ["--version"]),
    "ninja-build": succeeds("ninja", ["--version"]),
    binutils: !run("ar", []).error,
    clang: succeeds(...clang("--version")),
    lld: succeeds(run(...clang("-print-prog-name=wasm-ld")).stdout?.trim() || "wasm-ld", ["-v"]),
    "wasi-libc": succeeds(...clang("-fsyntax-only", "-xc", "-"), "#include <wasi/api.h>"),
    "libclang-rt-dev-wasm32": existsSync(run(...clang("-print-libgcc-file-name")).stdout?.trim()),
  };
  return Object.keys(found).filter((name) => !found[name]);
}

const missing = missingPackages().join(" ");
if (missing) fail(`the build tools are incomplete. On Debian, run: apt-get install ${missing}`);

if (!existsSync("build/build.ninja")) {
  step("meson", "setup", "--cross-file=wasm32.ini", "build", "../..");
}
step("ninja", "--quiet", "-C", "build", "bindings/javascript/quantity.wasm");

// As text in a module, the binary needs no fetch, no file system and no bundler plugin. With one
// character for each byte, it gzips a fifth smaller than base64. The shift makes the commonest bytes
// printable ASCII; the others move to the same code plus 256, where there are only letters.
const SHIFT = "#".charCodeAt(0);
const characters = Array.from(readFileSync("build/bindings/javascript/quantity.wasm"), (byte) =>
  String.fromCharCode((byte + SHIFT) % 256),
);
const text = characters
  .join("")
  .replace(/[^#-~]|[\\<]/g, (character) => String.fromCharCode(character.charCodeAt(0) + 256));
writeFileSync(
  "src/binary.ts",
  `export const SHIFT = ${SHIFT};\nexport const binary: string = "${text}";\n`,
);

const tsc = "node_modules/typescript/bin/tsc";
// The options override those that `npm pack` passes down.
if (!existsSync(tsc)) step("npm", "ci", "--include=dev", "--no-dry-run", "--no-global");
rmSync("dist", { recursive: true, force: true });
step(process.execPath, tsc, "--removeComments");
step(process.execPath, tsc, "--declaration", "--emitDeclarationOnly", "--noCheck");
copyFileSync("../../LICENSE", "LICENSE");
