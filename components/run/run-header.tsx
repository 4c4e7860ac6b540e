import type { ReactNode } from "react";
import type { RunView } from "@/lib/core/runs";
import { Address } from "../ui/address";
import { Badge } from "../ui/badge";
import { LocalTime } from "../ui/local-time";
import { RunBadges } from "./run-badges";

/** `children` are the page's own controls. */
export function RunHeader({ run, children }: { run: RunView; children: ReactNode }): ReactNode {
  const { token, settings } = run;
  const models = new Set(settings.models ? [settings.models.quick, settings.models.deep] : []);
  return (
    <header className="flex flex-wrap items-start justify-between gap-3">
      <div className="flex flex-1 basis-80 flex-col gap-1.5">
        <h1 className="text-2xl font-semibold">
          {token.symbol}{" "}
          {token.name !== token.symbol && (
            <span className="text-base font-normal text-muted">{token.name}</span>
          )}
        </h1>
        <div className="flex flex-wrap items-center gap-1.5 text-xs text-muted">
          <RunBadges run={run} />
          {[...models].map((model) => (
            <Badge key={model}>{model}</Badge>
          ))}
          <LocalTime time={run.createdAt} />
        </div>
        {token.chain !== "practice" && token.chain !== "file" && <Address value={token.address} />}
      </div>
      <div className="flex flex-wrap gap-2">{children}</div>
    </header>
  );
}
