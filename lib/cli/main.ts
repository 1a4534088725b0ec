#!/usr/bin/env node
import { createRequire } from "node:module";
import { InvalidArgumentError, program } from "commander";

const { version, description } = createRequire(import.meta.url)("musterboard/package.json");

program.name("muster").description(description).version(version).showHelpAfterError("Add --help for usage.");

program
  .command("serve")
  .description("serve a workspace and print its sign-in link")
  .option("--dir <folder>", "the workspace; the starter is written if there is none", ".")
  .option("--port <number>", "the port; 0 takes any free one", parsePort, 3000)
  .option("--host <address>", "the address to listen on; beyond loopback it needs a public URL", "127.0.0.1")
  .option("--public-url <url>", "the address that people open (or MUSTER_PUBLIC_URL)")
  .action(async (options) => (await import("./serve.ts")).serve(options));

await program.parseAsync().catch((error: Error) => {
  console.error(`muster: ${process.env.MUSTER_LOG_LEVEL === "debug" ? error.stack : error.message}`);
  process.exit(1);
});

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("A port is a whole number from 0 to 65535.");
}
