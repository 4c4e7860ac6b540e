import type { ReactNode } from "react";
import { formatPct, formatUsd, plural } from "@/lib/core/format";
import { Bullets } from "../ui/bullets";
import { buttonClass } from "../ui/button";
import { Link } from "../ui/link";
import { Panel, Section } from "../ui/panel";
import type { DeskProps } from "./actions";

export function ResearchSection({ desk: { id, research } }: DeskProps): ReactNode {
  const { staleAfterDays, minConfidence, largeTradeUsd, maxCallsPerHour, sites, denyDomains } = research;
  return (
    <Section id="research" title="Research policy">
      <Panel className="flex flex-col items-start gap-4">
        <Bullets
          items={[
            `Research on a token is asked for again after ${plural(staleAfterDays, "day")}.`,
            `An idea gets a second look under ${formatPct(minConfidence * 100)} confidence or above ${formatUsd(largeTradeUsd)}.`,
            `At most ${plural(maxCallsPerHour, "call")} an hour, with ${plural(Object.values(sites).flat().length, "curated site")} and ${plural(denyDomains.length, "denied domain")}.`,
          ]}
        />
        <Link href={`/research/policy?desk=${id}`} className={buttonClass()}>
          Edit the policy
        </Link>
      </Panel>
    </Section>
  );
}
