import { statSync } from "node:fs";
import { resolve } from "node:path";
import { writeStarter } from "../definitions/starter.ts";
import { counted } from "./printable.ts";

export function init(folder: string): void {
  const dir = resolve(folder);
  if (statSync(dir, { throwIfNoEntry: false })?.isFile()) throw new Error(`${dir} is a file. Name a folder.`);
  const written = writeStarter(dir);
  console.log(
    written.length > 0
      ? `Wrote ${counted(written.length, "file")} in ${dir}: workers in workforce/, skills in skills/.`
      : `${dir} has every file of the starter already. Nothing was changed.`,
  );
  console.log(`
Next, in that folder:
  muster serve           open the app, and connect a model in Settings
  muster run "A job"     or work from the terminal

Keep .muster/ and .env out of version control: they will hold your conversations and keys.`);
}
