import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../lib/package-root.ts";

const appDir = join(packageRoot, "app");
const files = readdirSync(appDir, { recursive: true, encoding: "utf8" }).map((file) => file.replaceAll("\\", "/"));

function filesNamed(name: string): { path: string; source: string }[] {
  return files
    .filter((file) => new RegExp(`(^|/)${name}\\.[jt]sx?$`).test(file))
    .map((file) => {
      const segments = file.split("/").slice(0, -1);
      const path = `/${segments.filter((segment) => !/^[(@]/.test(segment)).join("/")}`;
      return { path, source: readFileSync(join(appDir, file), "utf8") };
    });
}

export const pages = filesNamed("page");

/** Any mention of a method counts, so that no way of exporting a handler escapes the walk. */
export const routes = filesNamed("route").flatMap(({ path, source }) => {
  const methods = new Set(
    source.replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, "").match(/\b(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)\b/g),
  );
  return [...methods].map((method) => ({ method, path, name: `${method} ${path}` }));
});

type ActionManifest = { node: Record<string, { exportedName: string; filename: string; workers: object }> };
const manifest = join(packageRoot, process.env.MUSTER_NEXT_DIR || ".next", "server/server-reference-manifest.json");

/** From the build, because an action can be declared in any file. `path` is a page that serves it. */
export const actions = Object.entries((JSON.parse(readFileSync(manifest, "utf8")) as ActionManifest).node).map(
  ([id, { exportedName, filename, workers }]) => ({
    id,
    name: `${exportedName} in ${filename}`,
    path: `${Object.keys(workers)[0]}`.replace(/^app|\/[(@][^/]*|\/page$/g, "") || "/",
  }),
);
