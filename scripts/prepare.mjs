// npm runs this to make a package, from `npm pack` or from a git URL, and also after a plain install in a checkout.
// Only the first needs a build: in a checkout, `npm start`, `npm test` and `npm run build` make their own.
import { spawnSync } from "node:child_process";

const { npm_command: command, npm_package_resolved: packed } = process.env;

if (packed || !["ci", "install"].includes(command)) {
  // These flags of the outer command would also apply to the install of the build tools. A package has one build folder.
  const dropped = /^(npm_config_(global|location|prefix|dry_run)|MUSTER_NEXT_DIR)$/;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !dropped.test(name)));
  // Stdout is left to `npm pack`, which prints the tarball's name there.
  process.exitCode = spawnSync("npm run --silent setup", { shell: true, stdio: ["ignore", 2, 2], env }).status ?? 1;
}
