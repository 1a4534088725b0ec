import { statSync } from "node:fs";
import { resolve } from "node:path";
import { hasWorkspace, writeStarter } from "../definitions/starter.ts";
import { loadEnv } from "../server/load-env.ts";
import { type RunningServer, startServer } from "../server/start-server.ts";
import { keepHeapLean } from "./lean-heap.ts";

export type ServeOptions = { dir: string; host: string; port: number; publicUrl?: string };

const SHUTDOWN_MS = 10_000;

export async function serve(options: ServeOptions): Promise<void> {
  const dir = resolve(options.dir);
  if (statSync(dir, { throwIfNoEntry: false })?.isFile())
    throw new Error(`--dir must be a folder, but ${dir} is a file.`);
  const env = loadEnv(dir);
  const server = await startServer({
    ...options,
    dir,
    env,
    publicUrl: options.publicUrl ?? env.MUSTER_PUBLIC_URL,
    prepare() {
      if (hasWorkspace(dir)) return;
      writeStarter(dir);
      console.log(`There was no workspace in ${dir}, so the starter team was written there.`);
    },
  });
  keepHeapLean();
  stopOnSignal(server);
  console.log(greeting(server));
}

function greeting({ app, url }: RunningServer): string {
  const { workspace, access } = app;
  const lines = [`Musterboard is serving ${workspace.dir} on ${url.origin}`];
  if (workspace.models.isDemo()) {
    lines.push("No model is connected, so the demo model answers. Add a key in Settings, or set OPENAI_API_KEY.");
  }
  lines.push("", `  Sign in: ${access.site.url.origin}/?token=${encodeURIComponent(access.ownerToken)}`, "");
  return lines.join("\n");
}

/** A second signal changes nothing, because under npm one Ctrl-C can arrive twice. */
function stopOnSignal({ app, close }: RunningServer): void {
  let isStopping = false;
  const stop = async (): Promise<void> => {
    if (isStopping) return;
    isStopping = true;
    setTimeout(() => process.exit(1), SHUTDOWN_MS);
    await close().catch((err) => {
      app.log.error({ err }, "Could not shut down cleanly");
      process.exitCode = 1;
    });
    process.exit();
  };
  process.on("SIGTERM", stop).on("SIGINT", stop);
  // A file size limit must fail the write, but write-file-atomic's exit hook would let its signal end the process.
  process.on("SIGXFSZ", () => {});
  // npm passes a signal to its shell, which ends without passing it on and would leave the server holding the port.
  if (/cli\/main\.[jt]s serve/.test(process.env.npm_lifecycle_script ?? "")) {
    const shell = process.ppid;
    setInterval(() => process.ppid === shell || stop(), 250);
  }
}
