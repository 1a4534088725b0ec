"use client";

import { useVirtualizer } from "@tanstack/react-virtual";
import { BookOpen, Plus, SearchX, Users } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { type ReactNode, useRef, useState } from "react";
import { useCommands } from "@/components/shell/commands.ts";
import { Badge } from "@/components/ui/badge.tsx";
import { Button } from "@/components/ui/button.tsx";
import { EmptyState } from "@/components/ui/empty-state.tsx";
import { plural } from "@/components/ui/format.ts";
import { PageHeader } from "@/components/ui/page-header.tsx";
import { BrokenFiles } from "@/components/workforce/broken-files.tsx";
import { editHref } from "@/components/workforce/links.ts";
import { useSkills } from "@/components/workforce/queries.ts";
import { matches, SearchField } from "@/components/workforce/search-field.tsx";
import { Unloaded } from "@/components/workforce/unloaded.tsx";
import type { SkillCard } from "@/lib/team/types.ts";
import { holderOf } from "./holder.ts";

const ROW_HEIGHT = 56;

export function SkillsPage({ isOwner }: { isOwner: boolean }): ReactNode {
  const router = useRouter();
  const query = useSkills();
  const [search, setSearch] = useState("");
  useCommands(isOwner ? [{ label: "New skill", Icon: Plus, keys: "N", run: () => router.push("/skills/new") }] : []);
  const create = isOwner && (
    <Button variant="primary" size="sm" asChild>
      <Link href="/skills/new">
        <Plus /> New skill
      </Link>
    </Button>
  );
  const { data } = query;
  const found = data?.filter(({ name, description, agents }) => matches(search, name, description, ...agents)) ?? [];
  const namedFirst = [...new Set([...found.filter(({ name }) => matches(search, name)), ...found])];
  return (
    <>
      <PageHeader title="Skills" actions={create}>
        {data && (
          <span className="text-xs text-faint">{search ? `${found.length} of ${data.length}` : data.length}</span>
        )}
      </PageHeader>
      {!data ? (
        <Unloaded query={query} />
      ) : data.length === 0 ? (
        <EmptyState icon={<BookOpen />} title="No skills yet" action={create}>
          A skill is a method that any worker can pick up, with a team of agents if the job needs one.
        </EmptyState>
      ) : (
        <>
          <div className="flex h-11 shrink-0 items-center border-b px-4">
            <SearchField label="Search skills" value={search} onChange={setSearch} />
          </div>
          <BrokenFiles cards={data} />
          {found.length > 0 ? (
            <SkillList key={search} skills={namedFirst} />
          ) : (
            <EmptyState icon={<SearchX />} title="No skill matches" />
          )}
        </>
      )}
    </>
  );
}

function SkillList({ skills }: { skills: SkillCard[] }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: skills.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
  });
  return (
    <div ref={scroller} className="min-h-0 flex-1 overflow-y-auto">
      <ul aria-label="Skills" className="relative" style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => {
          const skill = skills[index];
          return (
            skill && (
              <li
                key={skill.path}
                aria-posinset={index + 1}
                aria-setsize={skills.length}
                className="absolute inset-x-0"
                style={{ top: start, height: ROW_HEIGHT }}
              >
                <SkillRow skill={skill} />
              </li>
            )
          );
        })}
      </ul>
    </div>
  );
}

function SkillRow({ skill: { target, name, description, agents, errors, warnings } }: { skill: SkillCard }): ReactNode {
  const holder = holderOf(target);
  return (
    <Link
      href={editHref(target)}
      prefetch={false}
      className="flex h-full items-center gap-3 border-b px-4 -outline-offset-2 hover:bg-sunken"
    >
      <span className="grid size-7 shrink-0 place-items-center rounded-lg border bg-raised text-faint">
        <BookOpen className="size-3.5" />
      </span>
      <span className="min-w-0 flex-1">
        <span className="flex items-center gap-2">
          <span className="truncate font-medium">{name}</span>
          {holder && <Badge>{holder}</Badge>}
          {errors.length > 0 ? (
            <Badge tone="danger">Did not load</Badge>
          ) : (
            warnings.length > 0 && <Badge tone="warning">{plural(warnings.length, "warning")}</Badge>
          )}
        </span>
        <span className="block truncate text-xs text-faint">{description}</span>
      </span>
      {agents.length > 0 && (
        <span className="flex max-w-[30%] items-center gap-1.5 text-xs text-muted">
          <Users aria-label="Agents" className="size-3.5 text-faint" />
          <span className="truncate max-sm:hidden">{agents.join(", ")}</span>
          <span className="sm:hidden">{agents.length}</span>
        </span>
      )}
    </Link>
  );
}
