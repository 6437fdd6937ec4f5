// Builds the page into dist/.

import { spawnSync } from "node:child_process";
import { copyFileSync, cpSync, existsSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { buildSync } from "esbuild";

const TARGET = "wasm32-unknown-unknown";
const root = resolve(import.meta.dirname, "..");
const [crate, dist] = [join(root, "wasm"), join(root, "dist")];

/** @type {(message: string) => never} */
const fail = (message) => {
  console.error(`error: ${message}`);
  process.exit(1);
};

function checkToolchain() {
  const rustc = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], {
    cwd: crate,
    encoding: "utf8",
  });
  if (rustc.error)
    fail(`Rust is missing. Install it from https://rustup.rs, and run: rustup target add ${TARGET}`);
  if (rustc.status !== 0) fail(rustc.stderr);
  if (!existsSync(rustc.stdout.trim()))
    fail(`Rust lacks its WebAssembly target. Run: rustup target add ${TARGET}`);
}

/** Gives the folder that holds the modules. */
function buildModules() {
  const folder = resolve(process.env.CARGO_TARGET_DIR ?? join(crate, "target"));
  const options = ["--release", "--locked", "--target-dir", folder];
  if (spawnSync("cargo", ["build", ...options], { cwd: crate, stdio: "inherit" }).status !== 0)
    fail("cargo failed");
  return join(folder, TARGET, "release");
}

checkToolchain();
const modules = buildModules();
rmSync(dist, { recursive: true, force: true });
cpSync(join(root, "static"), dist, { recursive: true });
for (const name of ["rules.wasm", "engine.wasm"]) copyFileSync(join(modules, name), join(dist, name));
buildSync({
  absWorkingDir: root,
  entryPoints: { main: "src/main.ts", worker: "src/engine/worker.ts", style: "src/style/index.css" },
  outdir: dist,
  bundle: true,
  format: "esm",
  target: "es2023",
  loader: { ".svg": "dataurl" },
  minify: true,
});
console.log(`The page is in ${dist}`);
