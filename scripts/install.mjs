// Installs the dependencies unless they match the lockfile. It runs before there are any, so it is plain JavaScript.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const packagesIn = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {});
const installed = packagesIn("node_modules/.package-lock.json");
const isStale = Object.entries(packagesIn("package-lock.json")).some(
  ([path, { version, optional }]) => path && !optional && installed[path]?.version !== version,
);

if (isStale) {
  console.log("Installing dependencies. The first time takes a minute or two.");
  const command = `npm ${existsSync("node_modules") ? "install" : "ci"} --include=dev --no-audit --no-fund`;
  process.exitCode = spawnSync(command, { shell: true, stdio: "inherit" }).status ?? 1;
}
