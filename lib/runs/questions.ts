import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { answerQuestion, speakerOf } from "@/lib/agents/answer";
import { isParleyError, ParleyError, toProblem } from "@/lib/core/errors";
import {
  type AnswerEvent,
  type Exchange,
  justAsked,
  MAX_QUESTION_LENGTH,
  RULES_CANNOT_ANSWER,
  type RunQuestions,
} from "@/lib/core/runs/questions";
import { storableText } from "@/lib/core/text";
import { reserveFor } from "@/lib/desks/budget";
import { toDesk } from "@/lib/desks/desks";
import { checkedSpendingOf, modelsToGoOn } from "@/lib/desks/run-settings";
import { createEngine, openModel } from "@/lib/llm/engine";
import { fromJson, type Tx, toJson } from "@/lib/platform/db";
import type { Session } from "@/lib/platform/session";
import { researchTool } from "@/lib/research/run/run-research";
import type { RunInputs } from "./inputs";
import { findRun, readRun } from "./read";
import { listUnanswered, whileUnanswered } from "./unanswered";

type Answering = (emit: (event: AnswerEvent) => void, signal: AbortSignal) => Promise<Exchange>;

/** Oldest first. */
export async function listExchanges(
  session: { db: Tx; ownerId: string },
  runId: string,
): Promise<Exchange[]> {
  return readExchanges(session.db, (await findRun(session, runId)).id);
}

async function readExchanges(db: Tx, runId: string): Promise<Exchange[]> {
  const rows = await db.exchange.findMany({ where: { runId }, orderBy: { place: "asc" } });
  return rows.map(({ body }) => fromJson<Exchange>(body));
}

export async function readQuestions(session: Session, runId: string): Promise<RunQuestions> {
  const { id } = await findRun(session, runId);
  // In this order, a question that is answered meanwhile is in both lists, and never in neither.
  const open = await listUnanswered(session, id);
  const questions = await readExchanges(session.db, id);
  return {
    questions,
    unanswered: open.filter(({ id }) => !questions.some((answered) => answered.id === id)),
  };
}

/**
 * Checks a question to one role of a finished run, so that a route can refuse it before any stream opens.
 * The function that it returns gets the answer from the desk's present models, and stores it.
 */
export async function prepareQuestion(
  session: Session,
  runId: string,
  { role, question: typed }: { role: string; question: string },
): Promise<Answering> {
  const { db } = session;
  const question = storableText(typed).trim();
  if (!question || question.length > MAX_QUESTION_LENGTH) {
    throw new ParleyError("bad_input", `Write a question of up to ${MAX_QUESTION_LENGTH} characters.`);
  }
  const { id, status, settings, steps } = await readRun(session, runId);
  if (!settings.models) throw new ParleyError("wrong_state", RULES_CANNOT_ANSWER);
  if (status !== "done")
    throw new ParleyError("wrong_state", "The desk takes questions once a run has finished.");
  const { title } = speakerOf(steps, role);

  const row = await db.run.findUniqueOrThrow({ where: { id }, include: { desk: true, dossier: true } });
  const { dossier } = fromJson<RunInputs>(row.dossier?.body ?? null);
  const desk = toDesk(row.desk);
  const present = modelsToGoOn(session.config.env, desk, "run");
  const { models, checker: checkerId, prices } = checkedSpendingOf(session.config.env, desk, present);
  const reserve = reserveFor(session, { deskId: desk.id, runId: id, isQuestion: true });
  const engine = createEngine(session, models, { prices, reserve });
  const checker = checkerId ? () => openModel(session, checkerId, "quick", { prices, reserve }) : undefined;
  const research = researchTool(session, { id, deskId: desk.id, policy: desk.research }, dossier, "question");

  return async (emit, signal) => {
    const asked = { id: randomUUID(), runId: id, ...justAsked({ role, title, question }) };
    const exchange = await whileUnanswered(session, asked, async (report) => {
      function tell(event: AnswerEvent): void {
        report(event);
        emit(event);
      }
      const exchanges = await listExchanges(session, id);
      const run = { dossier, steps, exchanges, settings, engine, checker, research, emit: tell, signal };
      const answer = await answerQuestion(run, { role, question });
      const body = { id: asked.id, ...answer, createdAt: session.now().toISOString() };
      // The run may have been deleted while the answer was written.
      await findRun(session, id);
      await db.exchange.create({ data: { id: body.id, runId: id, body: toJson(body) } });
      return body;
    });
    emit({ type: "answer.saved", exchange });
    return exchange;
  };
}

/**
 * An answer's events, ending in `answer.saved` or `answer.failed`. It is finished and stored even if the reader
 * leaves, since it is paid for either way.
 */
export function streamAnswer({ log }: Session, answering: Answering): AsyncIterable<AnswerEvent> {
  const events = new Readable({ objectMode: true, read() {} });
  const emit = (event: AnswerEvent): boolean => events.push(event);
  answering(emit, new AbortController().signal)
    .catch((err: unknown) => {
      if (!isParleyError(err)) log.error({ err }, "An answer failed unexpectedly");
      emit({ type: "answer.failed", error: toProblem(err) });
    })
    .finally(() => events.push(null));
  return events;
}
