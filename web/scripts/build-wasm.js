// Compiles the library to WebAssembly, and writes both modules with their bindings to generated/.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

const TARGET = "wasm32-unknown-unknown";
const MODULES = ["engine", "picture"];

const root = join(import.meta.dirname, "../..");
const cargo = process.env.CARGO ?? "cargo";

/**
 * @param {string} program
 * @param {string[]} args
 */
function run(program, ...args) {
  execFileSync(program, args, { cwd: root, stdio: "inherit" });
}

// The command must have the version of the crate. Cargo does nothing if that is installed already.
const version = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(readFileSync(join(root, "Cargo.lock"), "utf8"))?.[1];
run(cargo, "install", `wasm-bindgen-cli@${version}`, "--debug", "--bin=wasm-bindgen", "--root=target/tools");
run("rustup", "target", "add", TARGET);

const options = ["--locked", "--profile=web", "--no-default-features", "--features=web", "--target-dir=target"];
run(cargo, "build", `--target=${TARGET}`, ...options, ...MODULES.map((name) => `--example=${name}`));
for (const name of MODULES) {
  const module = `target/${TARGET}/web/examples/${name}.wasm`;
  const output = ["--target=web", "--omit-default-module-path", "--remove-name-section", "--out-dir=web/generated"];
  run(join(root, "target/tools/bin/wasm-bindgen"), module, ...output);
}
