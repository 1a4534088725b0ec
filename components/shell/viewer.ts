import { createContext, use } from "react";

/** What the server tells the shell about whoever is signed in. */
export type Viewer = { name: string; email?: string; isOwner: boolean; maxFileBytes: number };

export const ViewerContext = createContext<Viewer | undefined>(undefined);

export function useViewer(): Viewer {
  const viewer = use(ViewerContext);
  if (!viewer) throw new Error("This component belongs inside the Shell.");
  return viewer;
}
