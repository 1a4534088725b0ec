import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, extname, join } from "node:path";
import { checkFilePath } from "../../tools/file-path.ts";

/** A model chose the name, so a file that is in the way is kept and this one is numbered. Resolves to where it went. */
export async function saveDeliverable(folder: string, path: string, bytes: Uint8Array): Promise<string> {
  const checked = checkFilePath(path);
  if (!checked.ok) throw new Error(checked.error);
  const wanted = join(folder, checked.path);
  const extension = extname(wanted);
  await mkdir(dirname(wanted), { recursive: true });
  for (let copy = 1; ; copy++) {
    const target = copy === 1 ? wanted : `${wanted.slice(0, wanted.length - extension.length)}-${copy}${extension}`;
    try {
      await writeFile(target, bytes, { flag: "wx" });
      return target;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
      if ((await readFile(target).catch(() => undefined))?.equals(bytes)) return target;
    }
  }
}
