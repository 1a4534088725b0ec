import { ImageOff } from "lucide-react";
import { type ReactNode, useRef } from "react";
import type { Components } from "react-markdown";
import { CopyButton } from "./copy-button.tsx";

/** Only a full web or mail address is a link: a relative one would point into this app with the reader's cookie. */
function SafeLink({ href, children }: { href?: string; children?: ReactNode }): ReactNode {
  if (!href || !/^(https?:\/\/|mailto:)/i.test(href)) return <span>{children}</span>;
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer nofollow" className="link">
      {children}
    </a>
  );
}

function CodeBlock({ children }: { children?: ReactNode }): ReactNode {
  const code = useRef<HTMLPreElement>(null);
  return (
    <div className="group/code relative">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <pre ref={code} tabIndex={0}>
        {children}
      </pre>
      <CopyButton
        label="Copy code"
        text={() => code.current?.textContent ?? ""}
        className="absolute top-1.5 right-1.5 bg-sunken opacity-0 group-hover/code:opacity-100 focus-visible:opacity-100 pointer-coarse:opacity-100"
      />
    </div>
  );
}

export function ScrollingTable({ children }: { children?: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <div tabIndex={0} className="overflow-x-auto rounded-lg border">
      <table>{children}</table>
    </div>
  );
}

export const markdownElements: Components = {
  a: SafeLink,
  pre: CodeBlock,
  table: ScrollingTable,
  input: ({ checked }) => <input type="checkbox" checked={checked} disabled aria-label={checked ? "Done" : "To do"} />,
  // An image's address can carry data out, so it is never loaded.
  img: ({ src, alt }) => (
    <span className="text-muted">
      <ImageOff className="mr-1 inline size-3.5 align-[-2px]" />
      <SafeLink href={typeof src === "string" ? src : undefined}>{alt || "Image"}</SafeLink>
    </span>
  ),
};
