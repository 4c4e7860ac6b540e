import { memo, type ReactNode } from "react";
import type { Fact } from "@/lib/core/evidence";
import { type FactKey, findFact } from "@/lib/core/facts";
import { formatExact, formatFact, plural } from "@/lib/core/format";
import type { RunView } from "@/lib/core/runs";
import type { Level } from "../chart/candle-canvas";
import { PriceChart } from "../chart/price-chart";
import { SourceDetail } from "../prose/evidence-detail";
import { Disclosure } from "../ui/disclosure";
import { PANEL, Panel, Section } from "../ui/panel";
import { Row } from "../ui/stat";

const KEY_FACTS: [FactKey, string][] = [
  ["price", "Price"],
  ["change_24h", "24 hours"],
  ["change_7d", "7 days"],
  ["change_30d", "30 days"],
  ["volume_24h", "Volume, 24 hours"],
  ["liquidity", "Liquidity"],
  ["market_cap", "Market cap"],
  ["age", "Age"],
  ["mint_authority", "More can be minted"],
  ["freeze_authority", "Holders can be frozen"],
];

type Props = Pick<RunView, "series" | "facts" | "sources" | "gaps" | "research"> & { levels: Level[] };

export const DossierSection = memo(function DossierSection({
  series,
  facts,
  sources,
  gaps,
  research,
  levels,
}: Props): ReactNode {
  return (
    <Section id="dossier" title="Dossier">
      <div className="grid gap-3 lg:grid-cols-[1fr_18rem]">
        <PriceChart series={series} levels={levels} />
        <Panel>
          <dl>
            {KEY_FACTS.map(([key, label]) => (
              <Row key={key} label={label}>
                <FactValue fact={findFact(facts, key)} missing={series ? "unknown" : "…"} />
              </Row>
            ))}
          </dl>
        </Panel>
      </div>
      <div className={`${PANEL} divide-y`}>
        <Disclosure summary={plural(facts.length, "fact")}>
          <dl className="gap-8 md:columns-2">
            {facts.map((fact) => (
              <Row key={fact.key} label={`${fact.label} · ${fact.vendor}`}>
                <FactValue fact={fact} />
              </Row>
            ))}
          </dl>
        </Disclosure>
        <Disclosure summary={plural(sources.length, "source")}>
          <Reasons reasons={research.map((note) => note.reason)} />
          <div className="grid gap-5 pt-2 md:grid-cols-2">
            {sources.map((source) => (
              <SourceDetail
                key={source.key}
                source={{ ...source, title: `${source.key} · ${source.title}` }}
              />
            ))}
          </div>
        </Disclosure>
        <Disclosure summary={`${plural(gaps.length, "gap")}: what this run could not learn`}>
          <Reasons reasons={gaps.map((gap) => gap.reason)} />
        </Disclosure>
      </div>
    </Section>
  );
});

function FactValue({ fact, missing }: { fact: Fact | undefined; missing?: string }): ReactNode {
  if (!fact) return <span className="text-muted">{missing}</span>;
  return (
    <span title={typeof fact.value === "number" ? formatExact(fact.value) : undefined}>
      {formatFact(fact)}
    </span>
  );
}

function Reasons({ reasons }: { reasons: string[] }): ReactNode {
  return (
    <ul className="list-disc space-y-1 pl-5 marker:text-muted">
      {[...new Set(reasons)].map((reason) => (
        <li key={reason}>{reason}</li>
      ))}
    </ul>
  );
}
