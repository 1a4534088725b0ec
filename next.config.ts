import type { NextConfig } from "next";

const config: NextConfig = {
  // Settable, so that several builds and dev servers can share one checkout.
  distDir: process.env.MUSTER_NEXT_DIR || ".next",
  agentRules: false,
  poweredByHeader: false,
  devIndicators: false,
  // Loopback gains nothing from compression, and a reverse proxy does it off the engine's thread.
  compress: false,
  allowedDevOrigins: ["127.0.0.1"],
  images: { unoptimized: true },
  // `npm run typecheck` covers the whole source.
  typescript: { ignoreBuildErrors: true },
  experimental: {
    // Serving writes nothing into the package.
    isrFlushToDisk: false,
    preloadEntriesOnStart: false,
    serverActions: { bodySizeLimit: "2mb" },
  },
};

export default config;
