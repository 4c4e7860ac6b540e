import { Play, Square } from "lucide-react";
import { memo, type ReactNode, useMemo } from "react";
import type { RunView } from "@/lib/core/runs";
import type { Stage, StepInfo } from "@/lib/core/steps";
import { Button } from "../ui/button";
import { Section } from "../ui/panel";
import { StepCard } from "./step-card";
import { useReplay } from "./use-replay";

type Progress = Pick<RunView, "steps" | "drafts">;
type Transcribed = Progress & Pick<RunView, "agenda">;

function card({ steps, drafts }: Progress, info: StepInfo, className?: string): ReactNode {
  const [step, draft] = [steps.find(({ key }) => key === info.key), drafts[info.key]];
  if (info.optional && !step && !draft) return null;
  return <StepCard key={info.key} info={info} step={step} draft={draft} className={className} />;
}

const inStage = (run: Transcribed, stage: Stage): StepInfo[] =>
  run.agenda.filter((info) => info.stage === stage);

/** Everything that the agents say, stage by stage. */
export const Transcript = memo(function Transcript({ run }: { run: Transcribed }): ReactNode {
  return (
    <>
      <Section id="reports" title="Analyst reports">
        <div className="flex flex-wrap gap-3">
          {inStage(run, "reports").map((info) => card(run, info, "grow basis-72 md:nth-[-n+2]:basis-2/5"))}
        </div>
      </Section>
      <Debate run={run} />
      <Section id="plan" title="Plan">
        {inStage(run, "plan").map((info) => card(run, info))}
      </Section>
      <Section id="idea" title="Trade idea">
        <div className="grid gap-3 md:auto-cols-fr md:grid-flow-col">
          {inStage(run, "idea").map((info) => card(run, info))}
        </div>
      </Section>
      <Section id="risk" title="Risk">
        <div className="grid gap-3 md:grid-cols-3">
          {inStage(run, "risk").map((info) => card(run, info, "md:first:col-span-3"))}
        </div>
      </Section>
      <Section id="proposal" title="Verdict">
        {inStage(run, "proposal").map((info) => card(run, info))}
      </Section>
    </>
  );
});

function Debate({ run }: { run: Transcribed }): ReactNode {
  const agenda = inStage(run, "debate");
  const turns = useMemo(() => run.steps.filter((step) => step.stage === "debate"), [run.steps]);
  const replay = useReplay(turns);
  const control = turns.length === agenda.length && (
    <Button variant="quiet" onClick={replay.toggle}>
      {replay.playing ? <Square /> : <Play />}
      {replay.playing ? "Show it all" : "Replay"}
    </Button>
  );
  return (
    <Section id="debate" title="Debate" aside={control}>
      {[...Map.groupBy(agenda, (info) => info.round)].map(([round, infos]) => (
        <div key={round} className="grid gap-3 md:grid-cols-2">
          <p className="eyebrow flex items-center gap-3 before:flex-1 before:border-t before:border-line after:flex-1 after:border-t after:border-line md:col-span-2">
            Round {round}
          </p>
          {infos.map((info) =>
            card(
              replay.playing ? replay.view : run,
              info,
              info.role === "bull" ? "max-md:mr-5" : "max-md:ml-5",
            ),
          )}
        </div>
      ))}
    </Section>
  );
}
