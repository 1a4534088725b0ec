import { isUtf8 } from "node:buffer";
import { readFile, stat } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { MAX_MESSAGE_LENGTH } from "../../journal/action-schema.ts";
import { checkFilePath, checkSize } from "../../tools/file-path.ts";
import { readStdin } from "./stdin.ts";

const STDIN_PATH = "stdin.txt";

export type Job = {
  /** Empty when an earlier conversation is only followed. */
  message: string;
  files: Map<string, Uint8Array>;
  wasPiped: boolean;
  lateInput?: Promise<void>;
};

/** Reads and checks all input before anything is stored. */
export async function readJob(given: string | undefined, paths: string[], isContinued: boolean): Promise<Job> {
  const files = await readFiles(paths.filter((path) => path !== "-"));
  const asFile = paths.includes("-");
  let message = given === "-" ? "" : (given ?? "");
  const { bytes, late } = await readStdin(asFile || given === "-" || (given === undefined && !isContinued));

  if (bytes.length > 0) {
    const text = asFile || !isUtf8(bytes) || bytes.includes(0) ? undefined : new TextDecoder().decode(bytes).trimEnd();
    const joined = [message, text].filter(Boolean).join("\n\n");
    if (text !== undefined && joined.length <= MAX_MESSAGE_LENGTH) message = joined;
    else if (files.has(STDIN_PATH)) throw new Error(`Stdin is attached as ${STDIN_PATH}, so rename your file.`);
    else files.set(STDIN_PATH, bytes);
  } else if (asFile) {
    throw new Error("--file - attaches stdin, but nothing was piped in.");
  }

  if (message.length > MAX_MESSAGE_LENGTH) {
    throw new Error(`The message is over the limit of ${MAX_MESSAGE_LENGTH} characters. Attach the text with --file.`);
  }
  if (!message.trim() && (files.size > 0 || !isContinued)) {
    const what = files.size > 0 ? `with ${[...files.keys()].join(", ")}` : "";
    throw new Error(`Say what should be done${what && ` ${what}`}: muster run "Your message"`);
  }
  return { message: message.trim() && message, files, wasPiped: bytes.length > 0, lateInput: late };
}

/** By base name. Files that share one are told apart by their folder's name, so that neither replaces the other. */
async function readFiles(given: string[]): Promise<Map<string, Uint8Array>> {
  const paths = [...new Set(given.map((path) => resolve(path)))];
  const files = new Map<string, Uint8Array>();
  for (const path of paths) {
    const isShared = paths.some((other) => other !== path && basename(other) === basename(path));
    const name = checkFilePath(isShared ? `./${basename(dirname(path))}/${basename(path)}` : basename(path));
    if (!name.ok) throw new Error(name.error);
    if (files.has(name.path)) throw new Error(`Two files would both be attached as ${name.path}. Rename one.`);
    const stats = await stat(path).catch(({ code, message }: NodeJS.ErrnoException) => {
      throw new Error(code === "ENOENT" ? `There is no file at ${path}.` : message);
    });
    if (stats.isDirectory()) throw new Error(`${path} is a folder. Give each file its own --file.`);
    checkSize(stats.size, path);
    files.set(name.path, await readFile(path));
  }
  return files;
}
