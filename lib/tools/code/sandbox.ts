import { type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import { newQuickJSWASMModule, newVariant, type QuickJSContext, RELEASE_SYNC } from "quickjs-emscripten";
import { checkFilePath, checkWrite } from "../file-path.ts";
import type { FileInfo } from "../types.ts";
import { PRELUDE } from "./prelude.ts";

const MEMORY_MB = 256;
const WASM_PAGES_IN_A_MB = 16;
const MAX_LOG_LENGTH = 20_000;
const MAX_RESULT_LENGTH = 1_000_000;
const MAX_WRITES = 100;
const MAX_WRITTEN_LENGTH = 100_000_000;
/** QuickJS's JS_EVAL_FLAG_ASYNC: a script that may await, and whose promise holds its last value as `{ value }`. */
const ASYNC_SCRIPT = 1 << 7;

export type FileRequest = { as: "text" | "rows"; path: string; sheet?: string };
export type FileReply = { text: string } | { error: string };
type Input = { code: string; files: FileInfo[]; port: MessagePort; answered: Int32Array };
type Outcome = { result: unknown; logs: string; writes: Map<string, string> };

/** Each run has a WebAssembly instance of its own, which is dropped whole, so no handle needs disposing. */
export async function runInSandbox({ code, files, port, answered }: Input): Promise<Outcome> {
  const wasmMemory = new WebAssembly.Memory({
    initial: 16 * WASM_PAGES_IN_A_MB,
    maximum: MEMORY_MB * WASM_PAGES_IN_A_MB,
  });
  const vm = (await newQuickJSWASMModule(newVariant(RELEASE_SYNC, { wasmMemory }))).newContext();
  vm.runtime.setMaxStackSize(512 * 1024);
  const writes = new Map<string, string>();
  let logs = "";

  const ask = (request: FileRequest): string => {
    Atomics.store(answered, 0, 0);
    port.postMessage(request);
    Atomics.wait(answered, 0, 0);
    const reply = receiveMessageOnPort(port)?.message as FileReply;
    if ("error" in reply) throw new Error(reply.error);
    return reply.text;
  };
  const unsaved = (path: string): string | undefined => {
    const checked = checkFilePath(path);
    return checked.ok ? writes.get(checked.path) : undefined;
  };
  const host: Record<string, (path: string, text: string) => unknown> = {
    list: () => [...new Set([...files.map(({ path }) => path), ...writes.keys()])],
    read: (path) => unsaved(path) ?? ask({ as: "text", path }),
    rows: (path, sheet) => {
      if (unsaved(path) !== undefined) throw new Error(`${path} is saved only when this run ends. Use files.read.`);
      return ask({ as: "rows", path, sheet: sheet || undefined });
    },
    write: (path, text) => {
      writes.set(checkWrite(path, text, files), text);
      const length = [...writes.values()].reduce((sum, written) => sum + written.length, 0);
      if (writes.size <= MAX_WRITES && length <= MAX_WRITTEN_LENGTH) return;
      writes.clear();
      throw new Error(`too_large: one run may write ${MAX_WRITES} files, of 100 MB in all.`);
    },
    log: (line) => {
      if (logs.length <= MAX_LOG_LENGTH) logs += `${line}\n`;
    },
  };
  // Both ways, values cross as JSON: a bare string would be cut at its first NUL.
  const bridge = vm.newFunction("host", (request) => {
    const [name, first, second] = JSON.parse(vm.getString(request)) as [string, string, string];
    return vm.newString(JSON.stringify(host[name]?.(first, second) ?? null));
  });
  const shownLogs = (): string =>
    logs.length > MAX_LOG_LENGTH ? `${logs.slice(0, MAX_LOG_LENGTH)}\n[later output was cut]` : logs.trimEnd();

  try {
    const toJson = vm.unwrapResult(vm.callFunction(vm.unwrapResult(vm.evalCode(PRELUDE)), vm.undefined, bridge));
    const json = vm.getString(vm.unwrapResult(vm.callFunction(toJson, vm.undefined, evaluate(vm, code))));
    if (json.length > MAX_RESULT_LENGTH) throw new Error("The result is over 1 MB. Write it to a file instead.");
    return { result: JSON.parse(json), logs: shownLogs(), writes };
  } catch (error) {
    const full = wasmMemory.buffer.byteLength > MEMORY_MB * 0.9 * 1024 ** 2;
    throw new Error(`${describe(error as Error, full)}${logs && `\nOutput so far:\n${shownLogs()}`}`);
  } finally {
    port.close();
  }
}

/** Gives `{ value }`. Models end a program with either an expression or a `return`, so both work. */
function evaluate(vm: QuickJSContext, code: string): QuickJSContext["undefined"] {
  let started = vm.evalCode(code, "code.js", ASYNC_SCRIPT);
  if (started.error && /return not in a function/.test(vm.dump(started.error.dup()).message)) {
    started = vm.evalCode(`(async () => {${code}\n})()`, "code.js", ASYNC_SCRIPT);
  }
  const settle = vm.unwrapResult(vm.evalCode("async (run) => ({ value: await (await run).value })"));
  const promise = vm.unwrapResult(vm.callFunction(settle, vm.undefined, vm.unwrapResult(started)));
  vm.unwrapResult(vm.runtime.executePendingJobs());
  const state = vm.getPromiseState(promise);
  if (state.type === "pending") throw new Error("The code waits for a promise that never settles.");
  return vm.unwrapResult(state.type === "rejected" ? { error: state.error } : { value: state.value });
}

/** With its memory full, QuickJS may be unable to build the error that says so. */
function describe({ name, message, cause }: Error, memoryIsFull: boolean): string {
  if (memoryIsFull || /out of memory/.test(message)) return `out_of_memory: the code needs more than ${MEMORY_MB} MB.`;
  const line = /code\.js:(\d+)/.exec((cause as Error | undefined)?.stack ?? "")?.[1];
  const kind = /^(QuickJS|Error$)/.test(name) ? "" : `${name}: `;
  return `code_failed: ${kind}${message.slice(0, 2000)}${line ? ` (line ${line})` : ""}`;
}
