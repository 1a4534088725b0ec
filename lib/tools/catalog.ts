import type { BuiltInKey } from "./built-in-keys.ts";
import { calculate } from "./code/calculate.ts";
import { runCode } from "./code/run-code.ts";
import { listFiles, readFile, writeFile } from "./conversation-files.ts";
import { createFolderTools } from "./folders/folder-tools.ts";
import { grantedPath } from "./folders/granted-path.ts";
import { startMcpServers } from "./mcp/mcp-servers.ts";
import type { Catalog, CatalogStatus, CatalogTool, GrantedFolder, ToolSettings } from "./types.ts";
import { createSearch, isSearchSetUp } from "./web/search.ts";
import { createWebTools } from "./web/web-tools.ts";

type CatalogOptions = {
  workspaceDir: string;
  /** Asked on every use, so a change applies at once. */
  settings: () => ToolSettings;
  /** The app's own tools. One with the key of another tool replaces it. */
  custom: Record<string, CatalogTool>;
};

export type LiveCatalog = {
  /** The same map until a tool comes, goes or changes. */
  current(): Catalog;
  status(): CatalogStatus;
  /** Resolves once every MCP server has been tried, or after ten seconds. */
  ready: Promise<void>;
  close(): Promise<void>;
};

export function createCatalog({ workspaceDir, settings, custom }: CatalogOptions): LiveCatalog {
  let built: { shape: string; catalog: Catalog } | undefined;
  const servers = startMcpServers(workspaceDir, () => {
    built = undefined;
  });
  const always = { ...createWebTools(settings), calculate, runCode, listFiles, readFile, writeFile };
  const granted = (): GrantedFolder[] =>
    settings().folders.map(({ name, path }) => ({ name, path: grantedPath(workspaceDir, path) }));

  function current(): Catalog {
    const { search, folders } = settings();
    const shape = `${isSearchSetUp(search)} ${folders.map(({ name }) => name).join("\n")}`;
    if (built?.shape === shape) return built.catalog;
    const builtIn: Partial<Record<BuiltInKey, CatalogTool>> = {
      ...always,
      ...(isSearchSetUp(search) && { search: createSearch(settings) }),
      ...(folders.length > 0 && createFolderTools(granted)),
    };
    const fromServers = servers.all().flatMap((server) => [...server.tools()]);
    built = { shape, catalog: new Map([...Object.entries(builtIn), ...fromServers, ...Object.entries(custom)]) };
    return built.catalog;
  }

  return {
    current,
    status: () => ({ search: current().has("search"), mcp: servers.all().map((server) => server.status()) }),
    ready: servers.ready,
    close: servers.close,
  };
}
