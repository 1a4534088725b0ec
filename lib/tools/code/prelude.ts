/** Runs inside the sandbox before the code: given the bridge to the host, it sets the globals and gives a serialiser. */
export const PRELUDE = `(bridge) => {
  const { parse, stringify } = JSON;
  const host = (...request) => parse(bridge(stringify(request)));
  const keepContents = (_, value) =>
    typeof value === "bigint" || value instanceof Error || (typeof value === "number" && !isFinite(value)) ? String(value)
    : value instanceof Map ? Object.fromEntries(value)
    : value instanceof Set ? [...value]
    : value;
  const show = (value) => typeof value === "object" ? stringify(value, keepContents) : String(value);
  const log = (...values) => void host("log", values.map(show).join(" "));
  globalThis.console = { log, info: log, warn: log, error: log, debug: log, table: log };
  globalThis.files = {
    list: () => host("list"),
    read: (path) => host("read", String(path)),
    rows: (path, sheet = "") => parse(host("rows", String(path), String(sheet))),
    write(path, text) {
      if (typeof text !== "string") throw new TypeError("files.write takes a path and a string");
      host("write", String(path), text);
    },
  };
  return ({ value }) => stringify(value, keepContents) ?? "null";
}`;
