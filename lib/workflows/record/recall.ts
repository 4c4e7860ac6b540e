import type { Dossier } from "@/lib/core/evidence";
import { LEARNER_NAMES, type Learner, type Recalled } from "@/lib/core/lessons";
import type { Platform } from "@/lib/platform/platform";
import { joinText, LESSONS_PER_ROLE, nearest } from "@/lib/record/recall";
import { SITUATION_BYTES, type Situation, similarity, situationOf } from "@/lib/record/situation";
import { embedDossier, embeddingModel } from "./embeddings";

/** How many of a role's lessons, the nearest by numbers, are compared by text as well. */
const SHORTLIST = 20;

const ID_BYTES = 4;
const ROW_BYTES = ID_BYTES + SITUATION_BYTES;

interface Recaller {
  runId: string;
  deskId: string;
  /** The rules call no provider, for embeddings either. */
  usesModels: boolean;
}

/** What each role recalls for a run: its own lessons, from this desk and this market, known by the run's as-of time. */
export async function recallLessons(
  platform: Platform,
  { runId, deskId, usesModels }: Recaller,
  dossier: Dossier,
  signal: AbortSignal,
): Promise<Recalled> {
  const { db, config } = platform;
  const situation = situationOf(dossier.facts);
  const embedder = usesModels ? embeddingModel(config.env) : null;
  const limit = embedder ? SHORTLIST : LESSONS_PER_ROLE;
  const shortlists = await Promise.all(
    LEARNER_NAMES.map(async (role) =>
      shortlist(await scan(platform, deskId, role, dossier), situation, limit),
    ),
  );
  const ids = shortlists.flat().map(({ id }) => id);
  if (ids.length === 0) return {};

  const rows = await db.lesson.findMany({
    where: { id: { in: ids } },
    select: { id: true, text: true, runId: true },
  });
  const embeddings = await readEmbeddings(platform, embedder, [...new Set(rows.map((row) => row.runId))]);
  const query =
    embedder && embeddings.size > 0
      ? await embedDossier(platform, { deskId, runId }, embedder, dossier, signal)
      : null;

  const byId = new Map(rows.map((row) => [row.id, row]));
  const lessons = shortlists.map((matches) =>
    joinText(
      // One may have been deleted between the two reads.
      matches.flatMap(({ id, similarity }) => {
        const row = byId.get(id);
        return row
          ? { id: String(id), text: row.text, similarity, embedding: embeddings.get(row.runId) }
          : [];
      }),
      query,
    ),
  );
  return Object.fromEntries(LEARNER_NAMES.map((role, index) => [role, lessons[index]]));
}

/** A role's ids and situations, oldest first, packed into one value: as rows, decoding them would take the most time. */
async function scan(
  { db }: Platform,
  deskId: string,
  role: Learner,
  { token, asOf }: Dossier,
): Promise<Uint8Array> {
  const [row] = await db.$queryRaw<{ packed: string | null }[]>`
    SELECT encode(string_agg(int4send(id) || situation, ''::bytea ORDER BY known_at, id), 'hex') AS packed
    FROM lessons
    WHERE desk_id = ${deskId} AND practice = ${token.chain === "practice"} AND role = ${role}
      AND known_at <= ${new Date(asOf)}`;
  return Buffer.from(row?.packed ?? "", "hex");
}

function shortlist(
  packed: Uint8Array,
  situation: Situation,
  limit: number,
): { id: number; similarity: number }[] {
  const view = new DataView(packed.buffer, packed.byteOffset, packed.byteLength);
  const similarityAt = (index: number): number => similarity(situation, packed, index * ROW_BYTES + ID_BYTES);
  return nearest(packed.length / ROW_BYTES, similarityAt, limit).map(({ index, similarity }) => ({
    id: view.getInt32(index * ROW_BYTES),
    similarity,
  }));
}

/** By run. Another model's vectors cannot be compared, and are left out. */
async function readEmbeddings(
  { db }: Platform,
  model: string | null,
  runIds: string[],
): Promise<Map<string, Float32Array>> {
  if (!model) return new Map();
  const rows = await db.outcome.findMany({
    where: { runId: { in: runIds }, embeddingModel: model },
    select: { runId: true, embedding: true },
  });
  // Copied, since floats must start at a multiple of four bytes.
  return new Map(
    rows.map(({ runId, embedding }) => [runId, new Float32Array(new Uint8Array(embedding ?? []).buffer)]),
  );
}
