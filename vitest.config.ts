import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: {
    alias: {
      "@/": fileURLToPath(new URL("./", import.meta.url)),
      musterboard: fileURLToPath(new URL("./lib/index.ts", import.meta.url)),
    },
  },
  test: {
    include: ["{lib,components,test}/**/*.test.{ts,tsx}"],
    globalSetup: ["test/support/database-setup.ts"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 10 } },
  },
});
