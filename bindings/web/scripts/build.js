// Builds the page into dist/. With --dev the WebAssembly is not optimised, which is quicker to build and slow to play.

import { spawnSync } from "node:child_process";
import { copyFileSync, cpSync, existsSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { buildSync } from "esbuild";

const TARGET = "wasm32-unknown-unknown";
const root = resolve(import.meta.dirname, "..");
const [crate, dist] = [join(root, "wasm"), join(root, "dist")];
const isDev = process.argv.includes("--dev");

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
  const options = [
    "--locked",
    "--target",
    TARGET,
    "--target-dir",
    folder,
    "--profile",
    isDev ? "dev" : "release",
  ];
  if (spawnSync("cargo", ["build", ...options], { cwd: crate, stdio: "inherit" }).status !== 0)
    fail("cargo failed");
  return join(folder, TARGET, isDev ? "debug" : "release");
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
  minify: !isDev,
});
console.log(`The page is in ${dist}`);
