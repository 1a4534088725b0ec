"use client";

import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button.tsx";
import { EmptyState } from "@/components/ui/empty-state.tsx";
import { PageHeader } from "@/components/ui/page-header.tsx";

/** An error with a `digest` came from the server, which keeps its words in the log. */
export function ErrorPage({ error }: { error: Error & { digest?: string } }): ReactNode {
  const reload = <Button onClick={() => window.location.reload()}>Reload</Button>;
  return (
    <>
      <PageHeader title="Error" />
      <EmptyState icon={<TriangleAlert />} title="This page could not be shown" action={reload}>
        {error.digest ? `The server’s log has the cause, under ${error.digest}.` : error.message} Work that is running
        is not affected.
      </EmptyState>
    </>
  );
}
