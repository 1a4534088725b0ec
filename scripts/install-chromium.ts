// Gives the browser tests a Chromium if the machine has none: the system's package as root, or else Playwright's own.
import { spawnSync } from "node:child_process";
import { findChromium } from "./find-chromium.ts";

const installers = ["playwright install --no-shell chromium"];
if (process.getuid?.() === 0) installers.unshift("apt-get update -qq && apt-get install -y -qq chromium");

for (const command of installers) {
  if (!findChromium()) spawnSync(command, { shell: true, stdio: "inherit" });
}
if (!findChromium()) {
  console.error("The browser tests need Chromium, and it could not be installed. Install it, or set CHROMIUM_PATH.");
  process.exitCode = 1;
}
