import Link from "next/link";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button.tsx";
import { Callout } from "@/components/ui/callout.tsx";
import { type Target, targetSchema } from "@/lib/team/draft-schema.ts";
import type { Card } from "@/lib/team/types.ts";
import { editHref } from "./links.ts";

/** A folder whose name cannot be an id has to be renamed on disk. */
const canOpen = (target: Target): boolean => targetSchema.safeParse(target).success;

/** The files that did not load, each with its first error and the way to mend it. */
export function BrokenFiles({ cards }: { cards: Card[] }): ReactNode {
  const broken = cards.filter(({ errors }) => errors.length > 0);
  if (broken.length === 0) return null;
  return (
    <section
      aria-label="Files that did not load"
      className="flex max-h-[30dvh] shrink-0 flex-col gap-2 overflow-y-auto border-b p-3"
    >
      {broken.slice(0, 50).map(({ target, path, errors: [first, ...more] }) => {
        const mend = canOpen(target) && (
          <Button size="sm" asChild>
            <Link href={editHref(target)} prefetch={false} aria-label={`Mend ${path}`}>
              Mend
            </Link>
          </Button>
        );
        return (
          <Callout key={path} tone="warning" action={mend}>
            <span className="font-mono text-xs">
              {path}, line {first?.line}
            </span>
            <p>
              {first?.message}{" "}
              <span className="text-muted">
                {first?.fix} {more.length > 0 && `(${more.length} more)`}
              </span>
            </p>
          </Callout>
        );
      })}
    </section>
  );
}
