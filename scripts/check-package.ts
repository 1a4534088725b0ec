// Installs the last commit outside the checkout, from its tarball and from its git URL, and uses each as a user would.
// Name `tarball` or `git` to check only one. It takes some minutes, because every install compiles better-sqlite3.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { packageRoot } from "../lib/package-root.ts";
import { runProgram } from "../test/package/run-program.ts";
import { tryInstall } from "../test/package/try-install.ts";

const scratch = mkdtempSync(join(tmpdir(), "muster-package-"));

/** Each gives what to pass to `npm install`. */
const sources: Record<string, () => Promise<string>> = {
  async tarball() {
    const clone = join(scratch, "clone");
    await runProgram("git", ["clone", "--quiet", packageRoot, clone], scratch);
    await runProgram("npm", ["ci", "--ignore-scripts"], clone);
    const name = await runProgram("npm", ["pack", "--silent", "--pack-destination", scratch], clone);
    // Whatever still pointed at the folder that it was built in now fails.
    rmSync(clone, { recursive: true });
    return join(scratch, name.trim());
  },
  git: async () => `git+${pathToFileURL(packageRoot)}`,
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(sources);
try {
  for (const name of wanted) {
    const source = sources[name];
    if (!source) throw new Error(`"${name}" is not one of: ${Object.keys(sources).join(", ")}.`);
    console.log(`Installing from ${name} on Node ${process.version}…`);
    const project = join(scratch, name);
    mkdirSync(project);
    const manifest = { private: true, type: "module", allowScripts: { "better-sqlite3": true } };
    writeFileSync(join(project, "package.json"), JSON.stringify(manifest));
    await runProgram("npm", ["install", await source()], project);
    await tryInstall(project, join(scratch, `${name} workspace`));
  }
  rmSync(scratch, { recursive: true });
  console.log("The package works.");
} catch (error) {
  console.error(`${(error as Error).message}\nThe files are left in ${scratch}.`);
  process.exitCode = 1;
}
