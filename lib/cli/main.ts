#!/usr/bin/env node
import { createRequire } from "node:module";
import { InvalidArgumentError, Option, program } from "commander";
import { printable } from "./printable.ts";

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

program
  .command("run")
  .summary("hand a job to a worker and print the answer")
  .description("Hand a job to a worker. Progress goes to stderr, and the answer alone to stdout.")
  .argument("[message]", "the job; piped text is added to it, or stands in for it")
  .addOption(workspaceOption())
  .option("--worker <id>", "who takes the job (default: coordinator)")
  .option("--file <path>", "attach a file, or stdin as -; may be repeated", (path, all: string[] = []) => [
    ...all,
    path,
  ])
  .option("--out <folder>", "save the files that the team writes")
  .addOption(new Option("--continue <id>", "go on with an earlier conversation").conflicts("worker"))
  .option("--json", "print the snapshot in place of the answer")
  .addHelpText("after", "\nExit status: 0 finished, 1 failed or cut short, 2 waits for a person, 130 Ctrl-C.")
  .action(async (message, options) => (await import("./run/run.ts")).run(message, options));

program
  .command("check")
  .description("report the problems in skill, worker and subagent files")
  .argument("[paths...]", "workspaces, folders or files (default: here)")
  .option("--json", "print a report for each file as JSON")
  .action(async (paths, options) => (await import("./check.ts")).check(paths, options));

program
  .command("init")
  .description("write the starter workspace, overwriting nothing")
  .argument("[folder]", "where to write it", ".")
  .action(async (folder) => (await import("./init.ts")).init(folder));

program
  .command("import")
  .description("copy in skills, and turn Claude Code subagents into workers")
  .argument("<path>", "a skill's folder, a subagent file, or a folder that holds several")
  .addOption(workspaceOption())
  .action(async (path, options) => (await import("./import.ts")).importFrom(path, options));

program
  .command("backup")
  .description("copy the database to a new file, even while it is served")
  .argument("<file>", "the file to write")
  .addOption(workspaceOption())
  .action(async (file, options) => (await import("./data.ts")).backup(file, options));

program
  .command("restore")
  .description("fill an empty database from a backup")
  .argument("<file>", "a file that `muster backup` wrote")
  .addOption(workspaceOption())
  .action(async (file, options) => (await import("./data.ts")).restore(file, options));

program
  .command("move-to-postgres")
  .description("copy the SQLite database into the empty one at DATABASE_URL")
  .addOption(workspaceOption())
  .action(async (options) => (await import("./data.ts")).move(options));

program.addHelpText(
  "after",
  `
Examples:
  muster init my-team && cd my-team
  muster serve
  muster run "Compare SQLite and PostgreSQL for a small team"
  muster run --file a.pdf --file b.pdf --out results "/report Where do they differ?"
  git diff | muster run --worker eng.reviewer "Review this change"
  muster import ~/.claude`,
);

// A reader that has had enough, such as `head`, is no fault, and must not end a run halfway.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") process.exitCode = 1;
  });
}

await program.parseAsync().catch((error: Error) => {
  console.error(printable(`muster: ${process.env.MUSTER_LOG_LEVEL === "debug" ? error.stack : error.message}`));
  process.exit(1);
});

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("A port is a whole number from 0 to 65535.");
}

function workspaceOption(): Option {
  return new Option("--dir <folder>", "the workspace").default(".");
}
