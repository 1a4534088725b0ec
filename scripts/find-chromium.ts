import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

/** CHROMIUM_PATH, a browser on the machine, or the one that Playwright installed. */
export function findChromium(): string | undefined {
  const onPath = NAMES.flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((dir) => join(dir, name)));
  return process.env.CHROMIUM_PATH || [...onPath, MAC_CHROME, chromium.executablePath()].find(existsSync);
}
