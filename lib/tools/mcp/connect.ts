import { resolve } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { SSEClientTransport } from "@modelcontextprotocol/sdk/client/sse.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { type Tool, ToolListChangedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import type { McpTarget } from "./read-mcp-config.ts";

/** Long enough for `npx` to download a server the first time. */
const CONNECT_MS = 60_000;
const MAX_TOOLS = 1000;
const STDERR_KEPT = 4000;

export type Connection = { client: Client; open(): Promise<void>; listTools(): Promise<Tool[]>; stderr(): string };

export function createConnection(target: McpTarget, workspaceDir: string, onToolsChanged: () => void): Connection {
  const client = new Client({ name: "musterboard", version: "1" });
  client.setNotificationHandler(ToolListChangedNotificationSchema, onToolsChanged);
  let stderr = "";

  function createTransport(): Transport {
    if ("url" in target) {
      const Remote = target.type === "sse" ? SSEClientTransport : StreamableHTTPClientTransport;
      return new Remote(new URL(target.url), { requestInit: { headers: target.headers } });
    }
    // The SDK adds only PATH, HOME and the like to `env`, so our provider keys stay here.
    const { command, args, env, cwd } = target;
    const transport = new StdioClientTransport({ command, args, env, cwd: resolve(workspaceDir, cwd), stderr: "pipe" });
    transport.stderr?.on("data", (chunk: Buffer) => {
      stderr = (stderr + chunk.toString()).slice(-STDERR_KEPT);
    });
    return transport;
  }

  return {
    client,
    stderr: () => stderr.trim(),
    open: () => client.connect(createTransport(), { timeout: CONNECT_MS }),
    async listTools() {
      const tools: Tool[] = [];
      if (!client.getServerCapabilities()?.tools) return tools;
      let cursor: string | undefined;
      do {
        const page = await client.listTools({ cursor });
        tools.push(...page.tools);
        cursor = page.tools.length > 0 ? page.nextCursor : undefined;
      } while (cursor && tools.length < MAX_TOOLS);
      // A tool that runs only as an MCP task cannot be called plainly.
      return tools.filter(({ execution }) => execution?.taskSupport !== "required");
    },
  };
}
