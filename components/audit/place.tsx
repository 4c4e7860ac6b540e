import type { ComponentProps, MouseEvent, ReactNode } from "react";

export const VIEWS = ["transcript", "problems", "evidence"] as const;
export type View = (typeof VIEWS)[number];

/** Where the reader is on the audit page. It lives in the URL, so it can be shared and Back undoes a step. */
export interface Place {
  show: View;
  /** At most one of these is selected: a claim's id, or the key of a fact or source. */
  claim?: string;
  evidence?: string;
}

export function readPlace(query: Pick<URLSearchParams, "get">): Place {
  return {
    show: VIEWS.find((view) => view === query.get("show")) ?? "transcript",
    claim: query.get("claim") ?? undefined,
    evidence: query.get("evidence") ?? undefined,
  };
}

function hrefOf({ show, ...selection }: Place): string {
  const fields = Object.entries({ show: show === "transcript" ? undefined : show, ...selection });
  const query = new URLSearchParams(fields.flatMap(([name, value]) => (value ? [[name, value]] : [])));
  return query.size > 0 ? `audit?${query}` : "audit";
}

/** The page already holds the whole run, so moving in it asks the server for nothing. */
export function goTo(place: Place): void {
  window.history.pushState(null, "", hrefOf(place));
}

export function PlaceLink({ to, ...props }: { to: Place } & ComponentProps<"a">): ReactNode {
  function follow(event: MouseEvent): void {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    goTo(to);
  }
  return <a href={hrefOf(to)} onClick={follow} {...props} />;
}
