import { createContext, use } from "react";
import type { Selection } from "@/components/live/selection.ts";

/** How the chat brings something into view. */
export type Panes = { showBoard: (selection: Selection) => void; showFile: (path: string, version?: number) => void };

export const PanesContext = createContext<Panes | undefined>(undefined);

export function usePanes(): Panes {
  const panes = use(PanesContext);
  if (!panes) throw new Error("This component belongs on the conversation page.");
  return panes;
}
