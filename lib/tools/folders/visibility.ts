import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import ignore, { type Ignore } from "ignore";

/** Kept out whatever a .gitignore says. */
const SECRETS = ignore().add(
  `.muster .git .hg .svn .mcp.json .env .env.* .env-* .env_* *.env .envrc .dev.vars !.env.example !.env.sample
  .ssh .aws .azure .gnupg .kube .docker .npmrc .netrc .pypirc .pgpass .git-credentials .htpasswd .*_history
  id_rsa* id_dsa* id_ecdsa* id_ed25519* *.pem *.key *.p8 *.p12 *.pfx *.ppk *.jks *.keystore *.kdbx
  *.tfstate *.tfstate.* *.tfvars credentials.json .credentials.json service-account*.json client_secret*.json
  secrets.json secrets.yaml secrets.yml secrets.toml`.split(/\s+/),
);

/** The ignore files that apply in a directory, outermost first. */
export type Rules = readonly { directory: string; patterns: Ignore }[];

export function rulesInside(directory: string, outer: Rules): Rules {
  const text = [".git/info/exclude", ".gitignore"].map((name) => readIfFile(join(directory, name))).join("\n");
  return text.trim() ? [...outer, { directory, patterns: ignore().add(text) }] : outer;
}

/** A folder inside a repository obeys the rules above it, unless they ignore the very folder that the owner granted. */
export function rulesOfRoot(root: string): Rules {
  const above: string[] = [];
  let directory = root;
  while (!existsSync(join(directory, ".git"))) {
    if (dirname(directory) === directory) return rulesInside(root, []);
    directory = dirname(directory);
    above.unshift(directory);
  }
  const outer = above.reduce<Rules>((rules, parent) => rulesInside(parent, rules), []);
  return rulesInside(root, isIgnored(root, true, outer) ? [] : outer);
}

/** Judges one entry, given that its directory is visible. */
export function isHidden(directory: string, name: string, isDirectory: boolean, rules: Rules): boolean {
  return !ignore.isPathValid(name) || SECRETS.ignores(name) || isIgnored(join(directory, name), isDirectory, rules);
}

function isIgnored(path: string, isDirectory: boolean, rules: Rules): boolean {
  for (const { directory, patterns } of rules.toReversed()) {
    const { ignored, unignored } = patterns.test(
      relative(directory, path).replaceAll(sep, "/") + (isDirectory ? "/" : ""),
    );
    if (ignored || unignored) return ignored;
  }
  return false;
}

function readIfFile(path: string): string {
  return existsSync(path) && statSync(path).isFile() ? readFileSync(path, "utf8") : "";
}
