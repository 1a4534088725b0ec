// npm runs this to make a package, from `npm pack` or from a git URL, and also after a plain install in a checkout.
// Only the first needs a build: in a checkout, `npm start`, `npm test` and `npm run build` make their own.
import { spawnSync } from "node:child_process";

const { npm_command: command, npm_package_resolved: packed } = process.env;

// npm hands -g on to the install in its temporary clone, and ends up linking to that clone, which it then deletes.
if (process.env._PACOTE_NO_PREPARE_ && process.env.npm_config_global === "true") {
  console.error("npm cannot install this globally from git. Run `npm pack URL`, then `npm install -g` on its tarball.");
  process.exit(1);
}

if (packed || !["ci", "install"].includes(command)) {
  // These flags of the outer command would also apply to the install of the build tools. A package has one build folder.
  const dropped = /^(npm_config_(global|location|prefix|dry_run)|MUSTER_NEXT_DIR)$/;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !dropped.test(name)));
  // Stdout is left to `npm pack`, which prints the tarball's name there.
  process.exitCode = spawnSync("npm run --silent setup", { shell: true, stdio: ["ignore", 2, 2], env }).status ?? 1;
}
