import { clsx } from "clsx";
import { diffArrays } from "diff";
import { type CSSProperties, type ReactNode, useEffect, useMemo, useRef } from "react";
import type { Finding } from "@/lib/team/types.ts";

const MAX_LINES = 3000;
type Row = { text: string; line?: number; change?: "added" | "removed" };

const linesOf = (source: string): string[] => (source ? source.replace(/\r?\n$/, "").split(/\r?\n/) : []);

function rowsOf(source: string, before: string | undefined): Row[] {
  const lines = linesOf(source);
  const parts = before ? diffArrays(linesOf(before), lines, { maxEditLength: 500 }) : undefined;
  let line = 0;
  return (parts ?? [{ value: lines, added: false, removed: false }]).flatMap(({ value, added, removed }) =>
    value.map(
      (text): Row =>
        removed ? { text, change: "removed" } : { text, line: ++line, change: added ? "added" : undefined },
    ),
  );
}

type SourceLinesProps = { label: string; source: string; before?: string; findings?: Finding[]; className?: string };

/** A file with numbered lines, its changes since `before` marked, and each problem under its line. */
export function SourceLines({ label, source, before, findings = [], className }: SourceLinesProps): ReactNode {
  const rows = useMemo(() => rowsOf(source, before), [source, before]);
  const headEnd = rows[0]?.text === "---" ? rows.findIndex(({ text }, index) => index > 0 && text === "---") : -1;
  const box = useRef<HTMLElement>(null);
  const firstChange = rows.findIndex(({ change }) => change);
  useEffect(() => {
    const [scroller, row] = [box.current, box.current?.children[firstChange]];
    if (!scroller || !(row instanceof HTMLElement)) return;
    const offset = row.offsetTop - scroller.scrollTop;
    if (offset < 0 || offset > scroller.clientHeight - 40) scroller.scrollTop = row.offsetTop - 80;
  }, [firstChange]);
  return (
    <section
      ref={box}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
      tabIndex={0}
      aria-label={label}
      className={clsx("relative overflow-y-auto py-2 font-mono text-xs/5 -outline-offset-2", className)}
    >
      {rows.slice(0, MAX_LINES).map(({ text, line, change }, index) => (
        <div
          key={line ?? `removed ${index}`}
          className={clsx(
            "flex pr-3",
            change === "added" && "bg-success-soft",
            change === "removed" && "bg-danger-soft",
          )}
        >
          <span className="w-9 shrink-0 text-right text-faint select-none">{line}</span>
          <span className="w-5 shrink-0 text-center text-faint select-none">
            {change && (change === "added" ? "+" : "−")}
          </span>
          <div className="min-w-0 flex-1 whitespace-pre-wrap wrap-anywhere" style={hanging(text)}>
            {change === "removed" ? (
              <del className="text-muted no-underline">{text}</del>
            ) : index <= headEnd ? (
              <HeadLine text={text} />
            ) : (
              text
            )}
            {line &&
              findings
                .filter((finding) => finding.line === line)
                .map((finding) => <LineNote key={finding.message} finding={finding} />)}
          </div>
        </div>
      ))}
      {rows.length > MAX_LINES && (
        <p className="px-14 py-2 font-sans text-faint">The preview stops here. All of the file is saved.</p>
      )}
    </section>
  );
}

/** A line that wraps goes on at its own indentation. */
function hanging(text: string): CSSProperties {
  const depth = Math.min(16, text.length - text.trimStart().length);
  return { paddingLeft: `${depth}ch`, textIndent: `-${depth}ch` };
}

function HeadLine({ text }: { text: string }): ReactNode {
  if (/^\s*#|^---$/.test(text)) return <span className="text-faint">{text}</span>;
  const [key = ""] = /^\s*[\w-]+:(?= |$)/.exec(text) ?? [];
  return (
    <>
      <span className="text-accent">{key}</span>
      {text.slice(key.length)}
    </>
  );
}

function LineNote({ finding: { severity, message, fix } }: { finding: Finding }): ReactNode {
  const tone =
    severity === "error" ? "border-danger bg-danger-soft text-danger" : "border-warning bg-warning-soft text-warning";
  return (
    <p className={clsx("my-1 rounded-r border-l-2 px-2 py-0.5 indent-0 font-sans", tone)}>
      {message} {fix}
    </p>
  );
}
