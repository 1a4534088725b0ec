import { readFile } from "node:fs/promises";
import { z } from "zod";

const strings = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]).transform(String)).default({});
const stdio = z.object({
  type: z.literal("stdio").default("stdio"),
  command: z.string().min(1),
  args: z.array(z.string()).default([]),
  env: strings,
  cwd: z.string().default("."),
});
const remote = z.object({
  type: z.enum(["http", "streamable-http", "sse"]).default("http"),
  url: z.string(),
  headers: strings,
});
const file = z.object({ mcpServers: z.record(z.string(), z.record(z.string(), z.unknown())) });

const CREDENTIAL_NAME = /key|token|secret|pass|auth|cookie|credential/i;
/** A URL with a password, or a long word with a digit. */
const CREDENTIAL_SHAPE = /:\/\/[^/@]*:[^/@]*@|^(?=.*\d)[\w.+=-]{20,}$/;

export type McpTarget = z.infer<typeof stdio> | z.infer<typeof remote>;
/** No error may repeat one of `secrets`, and no result one of `credentials`, which leaves out folders and settings. */
export type McpServerConfig = { name: string } & (
  | { target: McpTarget; secrets: string[]; credentials: string[] }
  | { error: string }
);

/** A bad entry fails alone. A file that cannot be used at all is reported as one failed server named after it. */
export async function readMcpConfig(path: string, env: NodeJS.ProcessEnv): Promise<McpServerConfig[]> {
  try {
    const text = new TextDecoder().decode(await readFile(path));
    const { data } = file.safeParse(text.trim() ? JSON.parse(text) : { mcpServers: {} });
    if (!data) return [{ name: ".mcp.json", error: 'It must hold { "mcpServers": { "NAME": { … } } }.' }];
    return Object.entries(data.mcpServers)
      .filter(([, entry]) => entry.disabled !== true)
      .map(([name, entry]) => readServer(name, entry, env));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ENOENT") return [];
    // The parser's own message quotes the file, which may hold a token.
    const place = /at position \d+/.exec(message)?.[0] ?? "(it allows no comments or trailing commas)";
    return [{ name: ".mcp.json", error: code ? `It cannot be read (${code}).` : `It is not valid JSON ${place}.` }];
  }
}

function readServer(name: string, entry: Record<string, unknown>, env: NodeJS.ProcessEnv): McpServerConfig {
  const named: [name: string, value: string][] = [];
  const unset = new Set<string>();
  const expand = (text: string): string =>
    text.replace(/\$\{(\w+)(?::-([^}]*))?\}/g, (_, variable: string, fallback?: string) => {
      const value = env[variable];
      if (value) named.push([variable, value]);
      if (value === undefined && fallback === undefined) unset.add(variable);
      return value || (fallback ?? "");
    });
  const expanded: unknown = JSON.parse(JSON.stringify(entry), (_, value) =>
    typeof value === "string" ? expand(value) : value,
  );
  if (unset.size > 0) return { name, error: `Set the environment variable ${[...unset].join(", ")}.` };
  const { data: target, error } = ("url" in entry ? remote : stdio).safeParse(expanded);
  if (error)
    return { name, error: error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`).join("; ") };
  if ("url" in target && !/^https?:$/.test(URL.parse(target.url)?.protocol ?? "")) {
    return { name, error: "url: expected an http or https URL" };
  }
  for (const [key, value] of Object.entries("url" in target ? target.headers : target.env)) {
    named.push([key, value.replace(/^(Bearer|Basic) /i, "")]);
  }
  const credentials = named.filter(([key, value]) => CREDENTIAL_NAME.test(key) || CREDENTIAL_SHAPE.test(value));
  return { name, target, secrets: named.map(([, value]) => value), credentials: credentials.map(([, value]) => value) };
}
