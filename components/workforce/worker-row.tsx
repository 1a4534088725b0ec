import { clsx } from "clsx";
import { CircleAlert, MessageSquare, Split, TriangleAlert } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Avatar } from "@/components/ui/avatar.tsx";
import { IconButton } from "@/components/ui/icon-button.tsx";
import type { WorkerCard } from "@/lib/team/types.ts";
import { editHref } from "./links.ts";
import { useStartChat } from "./start-chat.ts";

/** A worker in the chart or the list. All of it opens the editor, but for the button that starts a chat. */
export function WorkerRow({
  worker,
  className,
  children,
}: {
  worker: WorkerCard;
  className: string;
  children?: ReactNode;
}): ReactNode {
  const startChat = useStartChat();
  const { name, target, description, flow, errors, warnings } = worker;
  const broken = errors.length > 0;
  return (
    <div className={clsx("group/row relative flex items-center gap-2.5 pr-1.5 pl-2.5", className)}>
      <Avatar name={name} className="size-7 text-xs!" />
      <div className="min-w-0 flex-1">
        <div className="flex items-center gap-1.5 [&>svg]:size-3.5">
          <Link
            href={editHref(target)}
            prefetch={false}
            title={description}
            className="truncate font-medium outline-none after:absolute after:inset-0 after:rounded-lg after:-outline-offset-1 after:outline-accent focus-visible:after:outline-2"
          >
            {name}
          </Link>
          {flow === "coordinator" && <Split aria-label="Coordinator" className="rotate-90 text-faint" />}
          {broken && <CircleAlert aria-label="Has errors" className="text-danger" />}
          {!broken && warnings.length > 0 && <TriangleAlert aria-label="Has warnings" className="text-warning" />}
        </div>
        <p className={clsx("truncate text-xs", broken ? "text-danger" : "text-faint")}>
          {broken ? "Did not load" : description}
        </p>
      </div>
      {children}
      <IconButton
        label={`Chat with ${name}`}
        disabled={broken}
        className="relative disabled:invisible"
        onClick={() => startChat(name)}
      >
        <MessageSquare className="size-3.5" />
      </IconButton>
    </div>
  );
}

export function GroupHeading({ title, team, count }: { title: string; team?: string; count: number }): ReactNode {
  return (
    <div className="flex h-10 items-center gap-2">
      <h2 className="truncate font-semibold">{title}</h2>
      <span className="text-xs text-faint">{count}</span>
      {team && (
        <Link
          href={editHref({ kind: "team", name: team })}
          prefetch={false}
          aria-label={`Instructions of ${team}`}
          className="ml-auto rounded px-1.5 py-1 text-xs text-faint hover:bg-hover hover:text-ink"
        >
          Instructions
        </Link>
      )}
    </div>
  );
}
