"use client";

import { ArrowRight, List, Network, Plus, SearchX, Users } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useSavedText } from "@/components/chat/use-draft.ts";
import { useCommands } from "@/components/shell/commands.ts";
import { Button } from "@/components/ui/button.tsx";
import { EmptyState } from "@/components/ui/empty-state.tsx";
import { PageHeader } from "@/components/ui/page-header.tsx";
import { Segmented } from "@/components/ui/segmented.tsx";
import { useMedia } from "@/components/ui/use-media.ts";
import type { WorkerCard } from "@/lib/team/types.ts";
import { BrokenFiles } from "./broken-files.tsx";
import { Chart } from "./chart.tsx";
import { groupsOf } from "./chart-layout.ts";
import { useWorkforce } from "./queries.ts";
import { matches, SearchField } from "./search-field.tsx";
import { Unloaded } from "./unloaded.tsx";
import { GroupHeading, WorkerRow } from "./worker-row.tsx";

const views = [
  { value: "chart", label: "Chart", icon: <Network /> },
  { value: "list", label: "List", icon: <List /> },
];

export function WorkforcePage({ isOwner }: { isOwner: boolean }): ReactNode {
  const router = useRouter();
  const query = useWorkforce();
  const [search, setSearch] = useState("");
  const [chosen, choose] = useSavedText("workforce-view");
  const narrow = useMedia("(width < 40rem)");
  const view = search.trim() ? "list" : chosen || (narrow ? "list" : "chart");
  const label = isOwner ? "New worker" : "Hire a worker";
  useCommands([{ label, Icon: Plus, keys: "N", run: () => router.push("/workforce/new") }]);
  const create = (
    <Button variant="primary" size="sm" asChild>
      <Link href="/workforce/new">
        <Plus /> {label}
      </Link>
    </Button>
  );
  const { data } = query;
  return (
    <>
      <PageHeader title="Workforce" actions={create}>
        {data && <span className="text-xs text-faint">{data.workers.length}</span>}
      </PageHeader>
      {!data ? (
        <Unloaded query={query} />
      ) : data.workers.length === 0 ? (
        <EmptyState icon={<Users />} title="No workers yet" action={create}>
          A worker is someone you can chat with or hand work to. A description and a few instructions are enough.
        </EmptyState>
      ) : (
        <>
          <div className="flex h-11 shrink-0 items-center gap-3 border-b pr-2.5 pl-4">
            <SearchField label="Search workers" value={search} onChange={setSearch} />
            <Segmented
              label="View"
              options={views}
              value={view}
              onChange={(next) => {
                choose(next);
                setSearch("");
              }}
            />
          </div>
          <BrokenFiles cards={[...data.workers, ...data.teams]} />
          {view === "chart" ? (
            <Chart workers={data.workers} />
          ) : (
            <WorkerList workers={data.workers.filter(({ name, description }) => matches(search, name, description))} />
          )}
        </>
      )}
    </>
  );
}

function WorkerList({ workers }: { workers: WorkerCard[] }): ReactNode {
  if (workers.length === 0) return <EmptyState icon={<SearchX />} title="No worker matches" />;
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      {groupsOf(workers).map(({ workers: members, ...group }) => (
        <section key={group.title}>
          <div className="border-b bg-sunken pr-2.5 pl-4">
            <GroupHeading {...group} count={members.length} />
          </div>
          {members.map((worker) => (
            <WorkerRow key={worker.name} worker={worker} className="h-14 border-b pr-2.5! pl-4! hover:bg-sunken">
              {worker.delegates.length > 0 && (
                <span className="flex max-w-[40%] items-center gap-1.5 text-xs text-muted max-sm:hidden">
                  <ArrowRight aria-label="Delegates to" className="size-3.5 text-faint" />
                  <span className="truncate">{worker.delegates.join(", ")}</span>
                </span>
              )}
            </WorkerRow>
          ))}
        </section>
      ))}
    </div>
  );
}
