import { join } from "node:path";
import type { Known } from "../definitions/known.ts";
import { parseConfig } from "../runtime/config.ts";
import { wire } from "../runtime/wiring.ts";
import { loadEnv } from "../server/load-env.ts";
import { mcpToolKey } from "../tools/mcp/mcp-tool.ts";
import { readMcpConfig } from "../tools/mcp/read-mcp-config.ts";
import { messageOfError } from "../turn/turn-tool.ts";
import { loadConfig } from "../workspace/load-config.ts";

/**
 * What a workspace offers its files to refer to. No MCP server is started, so any tool of a listed server counts.
 * With a `configError`, only what is built in is known.
 */
export async function knownIn(dir: string): Promise<{ known: Known; configError?: string }> {
  const servers = await readMcpConfig(join(dir, ".mcp.json"), loadEnv(dir));
  const prefixes = servers.map(({ name }) => mcpToolKey(name, "").replace(/_[0-9a-f]{8}$/, ""));
  const withServers = (known: Known): Known => ({
    ...known,
    tools: (key) => known.tools(key) || prefixes.some((prefix) => key.startsWith(prefix)),
  });
  try {
    return { known: withServers(wire(await loadConfig(dir)).known) };
  } catch (error) {
    return { known: withServers(wire(parseConfig({})).known), configError: messageOfError(error) };
  }
}
