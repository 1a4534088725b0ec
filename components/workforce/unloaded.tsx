import { CloudOff } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button.tsx";
import { EmptyState } from "@/components/ui/empty-state.tsx";
import { Skeleton } from "@/components/ui/skeleton.tsx";

type Pending = { error: Error | null; isFetching: boolean; refetch: () => unknown };

/** Stands in for what a query has not given yet, or says why it could not. */
export function Unloaded({ query, className = "p-6" }: { query: Pending; className?: string }): ReactNode {
  if (query.error) {
    const retry = (
      <Button busy={query.isFetching} onClick={() => query.refetch()}>
        Try again
      </Button>
    );
    return (
      <EmptyState icon={<CloudOff />} title="This could not be loaded" action={retry}>
        {query.error.message}
      </EmptyState>
    );
  }
  return (
    <div role="status" aria-label="Loading" className={`flex w-full max-w-2xl flex-col gap-3 ${className}`}>
      <Skeleton className="h-5 w-40" />
      <Skeleton className="h-14" />
      <Skeleton className="h-14" />
    </div>
  );
}
