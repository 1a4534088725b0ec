/** Every built-in tool, including those that are on offer only once search is set up or a folder is granted. */
export const BUILT_IN_KEYS = [
  "httpGet",
  "fetch",
  "search",
  "calculate",
  "runCode",
  "listFiles",
  "readFile",
  "writeFile",
  "listFolder",
  "readFolderFile",
  "searchFolder",
] as const;

export type BuiltInKey = (typeof BUILT_IN_KEYS)[number];
