import { destination, type Logger, levels, pino } from "pino";

/** JSON lines on stderr. Each whole line passes through `redact`, whatever field a secret is in. */
export function createLog(level: string | undefined, redact: (text: string) => string): Logger {
  const known = [...Object.keys(levels.values), "silent"];
  if (level && !known.includes(level)) throw new Error(`MUSTER_LOG_LEVEL must be one of: ${known.join(", ")}.`);
  return pino(
    {
      level: level || "warn",
      base: undefined,
      formatters: { level: (label) => ({ level: label }) },
      redact: ["*.headers", "*.token", "*.password", "*.cookie", "headers", "token", "password", "cookie"],
      hooks: { streamWrite: redact },
    },
    destination({ fd: 2, sync: true }),
  );
}
