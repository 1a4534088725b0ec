"use client";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { Tooltip } from "radix-ui";
import { type ReactNode, useState } from "react";
import { Toaster } from "@/components/ui/toast.tsx";

/** A server on this machine answers with no network, so requests never wait for one. */
const defaultOptions = {
  queries: { networkMode: "always", retry: false },
  mutations: { networkMode: "always" },
} as const;

export function Providers({ children }: { children: ReactNode }): ReactNode {
  const [client] = useState(() => new QueryClient({ defaultOptions }));
  return (
    <QueryClientProvider client={client}>
      <Tooltip.Provider delayDuration={400}>
        {children}
        <Toaster />
      </Tooltip.Provider>
    </QueryClientProvider>
  );
}
