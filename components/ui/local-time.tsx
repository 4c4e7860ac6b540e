"use client";

import { type ReactNode, useSyncExternalStore } from "react";

const LOCAL = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const never = () => () => {};

/** Local time, with UTC on hover. The server does not know the reader's zone, so it renders UTC. */
export function LocalTime({ time }: { time: string }): ReactNode {
  const utc = `${time.slice(0, 16).replace("T", " ")} UTC`;
  const text = useSyncExternalStore(
    never,
    () => LOCAL.format(new Date(time)),
    () => utc,
  );
  return (
    <time dateTime={time} title={utc}>
      {text}
    </time>
  );
}
