import { assertUnchanged } from "@/lib/core/edits";
import { ParleyError } from "@/lib/core/errors";
import { plural } from "@/lib/core/format";
import {
  type Brief,
  type BriefScheduleView,
  type BriefTime,
  describeTotals,
  NEED_HEADINGS,
  type Need,
} from "@/lib/core/monitoring/brief";
import { plainLine } from "@/lib/core/text";
import { raiseAlert } from "@/lib/notifications/alerts";
import type { BriefSchedule } from "@/lib/platform/generated/client";
import type { Platform } from "@/lib/platform/platform";
import { lockOwner, type Session } from "@/lib/platform/session";
import { localClock, nextLocalHour } from "./local-time";
import { readBrief } from "./read-brief";

/** Discord takes 2,000 characters, which must hold the title, the headings, the P&L and a link too. */
const MAX_LIST_LENGTH = 1300;

/** Null when no brief is sent. */
export async function readBriefSchedule({ db, ownerId }: Session): Promise<BriefScheduleView | null> {
  const row = await db.briefSchedule.findUnique({ where: { ownerId } });
  return row && { hour: row.hour, timeZone: row.timeZone, nextAt: row.nextAt.toISOString() };
}

/** Null turns the brief off. A day that has had its brief gets no second one at the new hour. */
export async function saveBriefSchedule(
  session: Session,
  time: BriefTime | null,
  seen?: BriefTime | null,
): Promise<BriefScheduleView | null> {
  const { db, ownerId, now } = session;
  if (time) assertBriefTime(time);
  await db.$transaction(async (tx) => {
    await lockOwner(tx, ownerId);
    const before = await tx.briefSchedule.findUnique({ where: { ownerId } });
    assertUnchanged("The brief's schedule", before, seen);
    if (!time) return tx.briefSchedule.deleteMany({ where: { ownerId } });
    const data = { ...time, nextAt: nextLocalHour(time, now(), before?.lastDay ?? null) };
    return tx.briefSchedule.upsert({ where: { ownerId }, create: { ownerId, ...data }, update: data });
  });
  return readBriefSchedule(session);
}

function assertBriefTime({ hour, timeZone }: BriefTime): void {
  if (!Number.isInteger(hour) || hour < 0 || hour > 23)
    throw new ParleyError("bad_input", "The hour must be a whole number from 0 to 23.");
  try {
    localClock(timeZone);
  } catch (cause) {
    const message = `"${plainLine(timeZone, 60)}" is not a time zone. Name one such as Europe/Berlin.`;
    throw new ParleyError("bad_input", message, { cause });
  }
}

/** Any number of workers may call it at once. Briefs that were missed while Parley was off are sent as one. */
export async function sendDueBriefs(platform: Platform): Promise<void> {
  for (const due of await platform.db.briefSchedule.findMany({
    where: { nextAt: { lte: platform.now() } },
  })) {
    const { ownerId } = due;
    await sendBrief({ ...platform, ownerId }, due).catch((err) =>
      platform.log.error({ err, ownerId }, "A daily brief could not be written"),
    );
  }
}

async function sendBrief(session: Session, due: BriefSchedule): Promise<void> {
  const { db, ownerId, now } = session;
  const brief = await readBrief(session);
  const clock = localClock(due.timeZone);
  const today = clock(now().getTime());
  const lastDay = today.hour >= due.hour ? today.day : clock(due.nextAt.getTime()).day;
  await db.$transaction(async (tx) => {
    const { count } = await tx.briefSchedule.updateMany({
      where: { ownerId, nextAt: due.nextAt },
      data: { lastDay, nextAt: nextLocalHour(due, now(), lastDay) },
    });
    if (count === 0 || brief.needs.length === 0) return;
    const title = `Daily brief: ${plural(brief.needs.length, "thing")} to look at`;
    await raiseAlert(session, tx, { ownerId, kind: "brief", title, body: briefText(brief) });
  });
}

function briefText({ needs, totals }: Brief): string {
  let length = 0;
  const listed = needs.filter(({ text }) => {
    length += text.length + "\n• ".length;
    return length <= MAX_LIST_LENGTH;
  });
  const sections = [...Map.groupBy(listed, ({ kind }) => kind)].map(([kind, own]) =>
    [NEED_HEADINGS[kind], ...toLines(own)].join("\n• "),
  );
  const rest = needs.length - listed.length;
  return [
    ...sections,
    rest > 0 && `And ${rest} more, in the dashboard.`,
    totals.map(describeTotals).join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** A need names no wallet, so two that hold one token have the same words. */
function toLines(needs: Need[]): string[] {
  return [...Map.groupBy(needs, ({ text }) => text)].map(([text, { length }]) =>
    length > 1 ? `${text} (${length} accounts)` : text,
  );
}
