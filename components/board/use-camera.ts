import { getViewportForBounds, useOptionsStore, useReactFlow, useViewportStore, type Viewport } from "@xyflow/react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { touches } from "./drawing.ts";
import { CARD, type Layout, type Spot } from "./layout.ts";
import { DETAIL_ZOOM } from "./task-node.tsx";

export const MIN_ZOOM = 0.02;
const READING_ZOOM = 0.85;
const MARGIN = 24;
/** Past this many tasks the view jumps, because each frame of a glide would mount other cards. */
const MOST_TO_GLIDE = 60;

type Camera = {
  /** False until the first fit, so that nothing is drawn for a view that is about to change. */
  ready: boolean;
  /** The user has moved the view, and it now stays where it is. */
  hold: () => void;
  fit: () => void;
  /** Moves to a task if it is out of sight. */
  reveal: (id: string) => void;
};

/** Keeps the whole graph in view, or the selected task where the whole is too small, until the user takes over. */
export function useCamera(layout: Layout, selected: string | undefined): Camera {
  const flow = useReactFlow();
  const width = useViewportStore((store) => store.width);
  const height = useViewportStore((store) => store.height);
  const usable = useOptionsStore((store) => store.panZoom !== null) && width > 0 && height > 0;
  const held = useRef(false);
  const [ready, setReady] = useState(false);

  function move(viewport: Viewport): void {
    const calm = window.matchMedia("(prefers-reduced-motion: reduce)").matches;
    const glides = ready && !calm && layout.spots.size <= MOST_TO_GLIDE;
    flow.setViewport(viewport, glides ? { duration: 220, interpolate: "linear" } : undefined);
  }
  function whole(): Viewport {
    const padding = { x: `${MARGIN}px`, top: `${MARGIN}px`, bottom: "52px" } as const;
    return getViewportForBounds(layout.bounds, width, height, MIN_ZOOM, 1, padding);
  }
  function centre(spot: Spot): void {
    const zoom = flow.getZoom() < DETAIL_ZOOM ? READING_ZOOM : flow.getZoom();
    move({ x: width / 2 - (spot.x + CARD.width / 2) * zoom, y: height / 2 - (spot.y + CARD.height / 2) * zoom, zoom });
  }
  function reveal(id: string): void {
    const spot = layout.spots.get(id);
    const { x, y, zoom } = flow.getViewport();
    const sight = { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
    if (spot && !touches(sight, spot)) centre(spot);
  }

  const follow = useEffectEvent(() => {
    if (held.current) return;
    const spot = layout.spots.get(selected ?? "");
    if (spot && whole().zoom < DETAIL_ZOOM) centre(spot);
    else move(whole());
    setReady(true);
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: these are the changes that call for a new view.
  useEffect(() => void (usable && follow()), [usable, layout, selected, width, height]);

  // Choosing a task that is out of sight, by key or by a link, is a request to see it.
  const seek = useEffectEvent(() => void (held.current && selected && reveal(selected)));
  // biome-ignore lint/correctness/useExhaustiveDependencies: only a new selection may move a view that is held.
  useEffect(() => seek(), [selected]);

  return {
    ready,
    reveal,
    hold() {
      held.current = true;
    },
    fit() {
      held.current = false;
      move(whole());
    },
  };
}
