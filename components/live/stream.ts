/**
 * A browser allows six HTTP/1.1 connections to a server, so its tabs share one stream. The tab that holds a Web Lock
 * leads: it connects, and repeats what it hears on a BroadcastChannel. When it closes, the lock passes to another.
 */
import { nanoid } from "nanoid";
import { useSyncExternalStore } from "react";
import { type LeaderNews, StreamLeader } from "./stream-leader.ts";
import type { Cursors } from "./stream-message.ts";

type Post = LeaderNews | { kind: "want"; tab: string; cursors: Cursors } | { kind: "roll-call" } | { kind: "retry" };
export type Connection = "connecting" | "live" | "reconnecting";

const NAME = "musterboard-stream";
const RETRY_MS = 1000;
const tab = nanoid();
const listeners = new Set<(news: LeaderNews) => void>();
const followed = new Map<string, () => number>();
let started = false;
let channel: BroadcastChannel | undefined;
let leader: StreamLeader | undefined;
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
  post({ kind: "want", tab, cursors: new Map([...followed].map(([id, cursor]) => [id, cursor()])) });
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
  window.addEventListener("pagehide", () => channel?.postMessage({ kind: "want", tab, cursors: new Map() }));
  // Over plain HTTP to another machine there are no locks, and each tab leads itself.
  if (!navigator.locks) {
    lead();
    return;
  }
  channel = new BroadcastChannel(NAME);
  channel.onmessage = ({ data }) => receive(data);
  announce();
  navigator.locks.request(NAME, () => new Promise(lead));
}

function lead(): void {
  leader = new StreamLeader(post);
  post({ kind: "roll-call" });
}

function post(message: Post): void {
  channel?.postMessage(message);
  receive(message);
}

function receive(message: Post): void {
  if (message.kind === "want") leader?.want(message.tab, message.cursors);
  else if (message.kind === "retry") leader?.connect();
  else if (message.kind === "roll-call") announce();
  else hear(message);
}

function hear(news: LeaderNews): void {
  connection = news.kind === "lost" ? "reconnecting" : "live";
  // Every tab asks for the retry, because the leader may be in the background, where timers are slowed.
  clearTimeout(retry);
  if (news.kind === "lost") retry = setTimeout(() => post({ kind: "retry" }), RETRY_MS);
  for (const listener of listeners) listener(news);
}
