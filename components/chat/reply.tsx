import Link from "next/link";
import type { ReactNode } from "react";
import { Avatar } from "@/components/ui/avatar.tsx";
import { Badge } from "@/components/ui/badge.tsx";
import { CopyButton } from "@/components/ui/copy-button.tsx";
import { formatTime } from "@/components/ui/format.ts";
import { Markdown } from "@/components/ui/markdown.tsx";

/** A worker's words. Its children go above them. */
export function Reply({
  text,
  streaming,
  children,
}: {
  text: string;
  streaming?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <article aria-busy={streaming} className="group/reply mt-2 flex flex-col gap-1">
      {children}
      {text.trim() && <Markdown text={text} streaming={streaming} className="text-base" />}
    </article>
  );
}

type SpeakerProps = { name: string; demo: boolean; at?: number; copy?: string };

export function Speaker({ name, demo, at, copy }: SpeakerProps): ReactNode {
  return (
    <div className="flex h-7 items-center gap-2">
      <Avatar name={name} />
      <span className="truncate font-medium">{name}</span>
      {demo && (
        <>
          <Badge>Demo</Badge>
          <Link
            href="/settings"
            prefetch={false}
            className="shrink-0 text-xs text-faint underline decoration-line-strong underline-offset-2 hover:text-accent"
          >
            Connect a real model
          </Link>
        </>
      )}
      <span className="ml-auto flex shrink-0 items-center gap-1 opacity-0 transition-opacity group-hover/reply:opacity-100 focus-within:opacity-100 pointer-coarse:opacity-100">
        {at && <time className="text-xs text-faint max-sm:hidden">{formatTime(at)}</time>}
        {copy?.trim() && <CopyButton text={copy} label="Copy reply" />}
      </span>
    </div>
  );
}
