import type { JSONSchema7 } from "@ai-sdk/provider";

export type FileInfo = {
  path: string;
  /** Counts from 1. An overwrite adds a version and keeps the earlier ones. */
  version: number;
  size: number;
  mediaType: string;
  source: "attachment" | "deliverable";
  /** Names these exact bytes, so it can key a cache. */
  blobId: string;
};

/** The files of one conversation, shared by its workers. Paths have been through `checkFilePath`. */
export interface ConversationFiles {
  /** The newest version of each file. */
  list(): FileInfo[];
  read(file: FileInfo): Promise<Uint8Array>;
  write(path: string, bytes: Uint8Array): Promise<FileInfo>;
}

export type ToolContext = {
  callId: string;
  signal: AbortSignal;
  files: ConversationFiles;
  /** Whether this exact text came from the user or from a tool's result, rather than from a model. */
  wasSupplied: (text: string) => boolean;
};

export type ParsedInput = { ok: true; value: unknown } | { ok: false; error: string };

export type CatalogTool = {
  description: string;
  inputSchema: JSONSchema7;
  /** A call that a restart cut off runs again only when this is set. */
  readOnly: boolean;
  /** Repairs a model's usual slips, then checks the input. An error names the field. */
  parse(input: unknown): ParsedInput | Promise<ParsedInput>;
  /** Why this call needs the user's approval, or nothing when it may run. */
  approval?(input: unknown, context: ToolContext): string | undefined | Promise<string | undefined>;
  /**
   * Whether this call's result can repeat what a model wrote. Such a result must not count for `wasSupplied`, or a
   * model could vouch for its own URL by writing it to a file and reading it back. Errors quote input, so they
   * never count.
   */
  echoes?(input: unknown, context: ToolContext): boolean;
  /** Resolves to a JSON value, or rejects with an error whose message the model can act on. */
  execute(input: unknown, context: ToolContext): Promise<unknown>;
};

/** The tools on offer right now, by catalog key. */
export type Catalog = ReadonlyMap<string, CatalogTool>;

export type SearchSettings = { provider: "tavily" | "brave" | "searxng"; apiKey?: string; baseUrl?: string };

export type GrantedFolder = { name: string; path: string };

export type ToolSettings = {
  search?: SearchSettings;
  /** Hosts that the web tools may reach although they are private, each as `host` or `host:port`. */
  privateHosts: string[];
  folders: GrantedFolder[];
};

export type McpServerStatus = {
  name: string;
  state: "connecting" | "connected" | "failed";
  error?: string;
  /** Catalog keys. */
  tools: string[];
};

export type CatalogStatus = { search: boolean; mcp: McpServerStatus[] };

/** A file as text. The pages join to the whole text; a note says what of the file the text lacks. */
export type DocumentText = { pages: string[]; notes: string[]; title?: string };
