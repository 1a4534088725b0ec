/**
 * A browser allows six HTTP/1.1 connections to a server, so its tabs share one stream. The tab that holds a Web Lock
 * leads: it connects, and repeats what it hears on a BroadcastChannel. When it closes, the lock passes to another.
 * When it stops answering, as a phone's background tab does, the tab in view takes the lock from it.
 */
import { nanoid } from "nanoid";
import { useSyncExternalStore } from "react";
import { type LeaderNews, StreamLeader } from "./stream-leader.ts";
import { type Cursors, HEARTBEAT_MS } from "./stream-message.ts";

type Post =
  LeaderNews | { kind: "want"; cursors: Cursors } | { kind: "roll-call" } | { kind: "retry" } | { kind: "noted" };
type Connection = "connecting" | "live" | "reconnecting";

const NAME = "musterboard-stream";
const RETRY_MS = 1000;
const ANSWER_MS = 3000;
const tab = nanoid();
const listeners = new Set<(news: LeaderNews) => void>();
const followed = new Map<string, () => number>();
let started = false;
let channel: BroadcastChannel | undefined;
let leader: StreamLeader | undefined;
/** The tab that took the lead last. One that wakes to find it taken may still say a few stale words. */
let leadingTab: string | undefined;
let unanswered: ReturnType<typeof setTimeout> | undefined;
let connection: Connection = "connecting";
let retry: ReturnType<typeof setTimeout> | undefined;

/** Hears everything on the stream, other tabs' conversations included. Returns how to stop. */
export function listen(listener: (news: LeaderNews) => void): () => void {
  listeners.add(listener);
  if (!started) start();
  return () => listeners.delete(listener);
}

/** Puts a conversation on the stream, from the event after `cursor()`. Returns how to take it off. */
export function follow(id: string, cursor: () => number): () => void {
  followed.set(id, cursor);
  announce();
  return () => {
    followed.delete(id);
    announce();
  };
}

/** Tells the leader where this tab stands, which also fills a gap. */
export function announce(): void {
  clearTimeout(unanswered);
  if (channel && !document.hidden) unanswered = setTimeout(() => seekLead({ steal: true }), ANSWER_MS);
  post({ kind: "want", cursors: new Map([...followed].map(([id, cursor]) => [id, cursor()])) });
}

export function useConnection(): Connection {
  return useSyncExternalStore(
    listen,
    () => connection,
    () => "connecting",
  );
}

function start(): void {
  started = true;
  for (const change of ["online", "offline", "pageshow"]) window.addEventListener(change, announce);
  document.addEventListener("visibilitychange", () => document.hidden || announce());
  window.addEventListener("pagehide", () => channel?.postMessage([tab, { kind: "want", cursors: new Map() }]));
  // Over plain HTTP to another machine there are no locks, and each tab leads itself.
  if (!navigator.locks) {
    lead();
    return;
  }
  channel = new BroadcastChannel(NAME);
  channel.onmessage = ({ data: [from, message] }) => receive(from, message);
  announce();
  seekLead({});
}

/** The lock is held until the tab closes, so the request ends only when the lock is taken away. */
function seekLead(options: LockOptions): void {
  navigator.locks
    .request(NAME, options, () => new Promise(lead))
    .catch(({ name }: Error) => {
      if (name !== "AbortError") return;
      leader?.close();
      leader = undefined;
      // A tab that stole the lock still has its first place in the queue.
      if (!options.steal) seekLead({});
    });
}

function lead(): void {
  leader?.close();
  leader = new StreamLeader(post);
  post({ kind: "roll-call" });
}

function post(message: Post): void {
  channel?.postMessage([tab, message]);
  receive(tab, message);
}

function receive(from: string, message: Post): void {
  switch (message.kind) {
    case "want":
      leader?.want(from, message.cursors);
      if (leader) post({ kind: "noted" });
      break;
    case "noted":
      clearTimeout(unanswered);
      break;
    case "retry":
      leader?.connect();
      break;
    case "roll-call":
      leadingTab = from;
      announce();
      // This leader has just spoken. Doubting it would let tabs on a busy machine take the lead from each other in turn.
      clearTimeout(unanswered);
      break;
    default:
      if (from === (leadingTab ?? from)) hear(message);
  }
}

function hear(news: LeaderNews): void {
  connection = news.kind === "lost" ? "reconnecting" : "live";
  // Every tab asks for the retry, because the leader may be in the background, where timers are slowed.
  // Silence past two heartbeats means that the leader or its connection has stalled.
  clearTimeout(retry);
  if (news.kind === "lost") retry = setTimeout(() => post({ kind: "retry" }), RETRY_MS);
  else retry = setTimeout(announce, HEARTBEAT_MS * 2);
  for (const listener of listeners) listener(news);
}
