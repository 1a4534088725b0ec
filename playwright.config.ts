import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/find-chromium.ts";

export default defineConfig({
  testDir: "e2e",
  // Each run empties this folder, so runs against different builds keep apart.
  outputDir: `test-results/${process.env.MUSTER_NEXT_DIR?.replace(/^\./, "") || "next"}`,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: findChromium(),
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
      ],
    },
  },
});
