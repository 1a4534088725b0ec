import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import type { CatalogTool, McpServerStatus } from "../types.ts";
import type { Connection } from "./connect.ts";
import { type CallTool, mcpToolKey, toCatalogTool } from "./mcp-tool.ts";
import type { McpServerConfig } from "./read-mcp-config.ts";

const CALL_MS = 5 * 60_000;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 60_000;
const MIN_SECRET_LENGTH = 8;

export type McpServer = {
  /** Settles when the first attempt to connect has, and never rejects. */
  tried: Promise<unknown>;
  tools(): ReadonlyMap<string, CatalogTool>;
  status(): McpServerStatus;
  close(): Promise<void>;
};

/**
 * Keeps one server connected. While it is down its tools stay listed, so that plans and cached prompts stay valid, and
 * a call tries to connect at once rather than waiting for the next retry.
 */
export function startMcpServer(config: McpServerConfig, workspaceDir: string, onChange: () => void): McpServer {
  const { name } = config;
  let health: Pick<McpServerStatus, "state" | "error"> = { state: "connecting" };
  let tools = new Map<string, CatalogTool>();
  let listed = "[]";
  let connection: Connection | undefined;
  let connecting: Promise<Connection | undefined> | undefined;
  let retry: NodeJS.Timeout | undefined;
  let retryMs = FIRST_RETRY_MS;
  let connectedAt = Number.POSITIVE_INFINITY;
  let closed = false;

  const redact = hiding("secrets" in config ? config.secrets : []);
  const redactResult = hiding("secrets" in config ? config.credentials : []);
  const connected = (): Promise<Connection | undefined> => (connecting ??= connect());

  async function connect(): Promise<Connection | undefined> {
    clearTimeout(retry);
    if ("error" in config) {
      health = { state: "failed", error: config.error };
      return undefined;
    }
    const { createConnection } = await import("./connect.ts");
    if (closed) return undefined;
    const fresh = createConnection(config.target, workspaceDir, () =>
      refresh(fresh).catch((error) => drop(fresh, error)),
    );
    connection = fresh;
    try {
      await fresh.open();
      fresh.client.onclose = () => drop(fresh, new Error("The server closed the connection."));
      await refresh(fresh);
      health = { state: "connected" };
      connectedAt = Date.now();
      return fresh;
    } catch (error) {
      drop(fresh, error as Error);
      return undefined;
    }
  }

  async function refresh(from: Connection): Promise<void> {
    const list = await from.listTools();
    if (from !== connection || JSON.stringify(list) === listed) return;
    listed = JSON.stringify(list);
    tools = new Map(
      list.map((tool) => [mcpToolKey(name, tool.name), toCatalogTool(name, tool, call, redact, redactResult)]),
    );
    onChange();
  }

  function drop(dead: Connection, { message, cause }: Error): void {
    if (dead !== connection) return;
    connection = connecting = undefined;
    const reasons = [message, (cause as Error | undefined)?.message, redact(dead.stderr()).slice(-500)];
    health = { state: "failed", error: redact(reasons.filter(Boolean).join("\n")).slice(0, 1000) };
    dead.client.close().catch(() => {});
    // Only a connection that lasted resets the delay, or a server that crashes on starting would be run every second.
    if (Date.now() - connectedAt > LONGEST_RETRY_MS) retryMs = FIRST_RETRY_MS;
    connectedAt = Number.POSITIVE_INFINITY;
    retry = setTimeout(connected, retryMs).unref();
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
  }

  const call: CallTool = async (tool, input, signal) => {
    const live = closed ? undefined : await connected();
    if (!live) throw new Error(`mcp_unavailable: the server ${name} is down. ${health.error ?? ""}`.trim());
    try {
      // The SDK never removes its abort listener, so it gets a signal that lives only as long as this call.
      const options = {
        signal: AbortSignal.any([signal]),
        timeout: CALL_MS,
        resetTimeoutOnProgress: true,
        onprogress: () => {},
      };
      return (await live.client.callTool({ name: tool, arguments: input }, undefined, options)) as CallToolResult;
    } catch (error) {
      signal.throwIfAborted();
      // An HTTP server that died or forgot our session says so only by failing a request.
      if ((error as Error).name !== "McpError") drop(live, error as Error);
      const doubt = live === connection ? "" : " The connection was lost, so the call may or may not have run.";
      throw new Error(`tool_failed: ${redact((error as Error).message)}.${doubt}`);
    }
  };

  return {
    tried: connected(),
    tools: () => tools,
    status: () => ({ name, ...health, tools: [...tools.keys()] }),
    async close() {
      closed = true;
      clearTimeout(retry);
      const last = connection;
      connection = undefined;
      await last?.client.close();
    },
  };
}

function hiding(values: string[]): (text: string) => string {
  const long = values.filter(({ length }) => length >= MIN_SECRET_LENGTH);
  const secrets = long.flatMap((value) => [value, JSON.stringify(value).slice(1, -1)]);
  return (text) => secrets.reduce((rest, secret) => rest.replaceAll(secret, "[hidden]"), text);
}
