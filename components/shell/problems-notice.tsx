import { TriangleAlert } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useRoster } from "@/components/live/workers.ts";
import { plural } from "@/components/ui/format.ts";

/** Says that workspace files could not be loaded, which would otherwise show only as a missing worker or skill. */
export function ProblemsNotice(): ReactNode {
  const broken = useRoster().data?.problems.filter(({ errors }) => errors.length > 0) ?? [];
  const skills = broken.filter(({ kind }) => kind === "skill").length;
  const notices = [
    { href: "/workforce", noun: "workforce file", count: broken.length - skills },
    { href: "/skills", noun: "skill", count: skills },
  ];
  return notices.map(
    ({ href, noun, count }) =>
      count > 0 && (
        <Link
          key={href}
          href={href}
          className="mx-2 mt-1 flex items-center gap-2 rounded-md border border-warning/25 bg-warning-soft px-2.5 py-1.5 text-xs hover:border-warning/60"
        >
          <TriangleAlert className="size-3.5 text-warning" />
          {plural(count, noun)} did not load
        </Link>
      ),
  );
}
