/**
 * Writes a tiny llama model with random weights, in the GGUF format. It means nothing by what it says. Its output
 * layer is tilted towards a few tokens, so that it stops soon and its numbers are ones that every decision allows.
 */
const WIDTH = 64;
const ALIGNMENT = 32;

const [UINT32, INT32, FLOAT32, STRING, ARRAY] = [4, 5, 6, 8, 9];
const [NORMAL, UNKNOWN, CONTROL, BYTE] = [1, 2, 3, 6];

/** SentencePiece writes a space as ▁. */
const LETTERS = [..."▁abcdefghijklmnopqrstuvwxyz"];
const FAVOURED = [
  "</s>",
  "1,",
  '",',
  '"]',
  '"}',
  ..."the and but buy low top far new old can may not".split(" ").map((word) => `▁${word}`),
];

const fixed = (Type, value) => Buffer.from(new Type([value]).buffer);
const u32 = (value) => fixed(Uint32Array, value);
const u64 = (value) => fixed(BigUint64Array, BigInt(value));
const string = (text) => Buffer.concat([u64(Buffer.byteLength(text)), Buffer.from(text)]);
const ENCODERS = {
  [UINT32]: u32,
  [INT32]: u32,
  [FLOAT32]: (value) => fixed(Float32Array, value),
  [STRING]: string,
};

function entry([key, type, value]) {
  const body = Array.isArray(value)
    ? [u32(ARRAY), u32(type), u64(value.length), ...value.map(ENCODERS[type])]
    : [u32(type), ENCODERS[type](value)];
  return Buffer.concat([string(key), ...body]);
}

/** Every byte, and every run of up to three letters, so that prose takes about as many tokens as on a real model. */
function vocabulary() {
  const pairs = LETTERS.flatMap((a) => LETTERS.map((b) => a + b));
  const pieces = [
    ...LETTERS,
    ...pairs,
    ...pairs.flatMap((pair) => LETTERS.map((c) => pair + c)),
    ...FAVOURED.slice(1),
  ];
  const bytes = Array.from(
    { length: 256 },
    (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`,
  );
  return [
    ["<unk>", UNKNOWN],
    ["<s>", CONTROL],
    ["</s>", CONTROL],
    ...bytes.map((byte) => [byte, BYTE]),
    ...pieces.map((piece) => [piece, NORMAL]),
  ];
}

export function randomModel() {
  const tokens = vocabulary();
  let seed = 1;
  const noise = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return (seed / 2_147_483_647 - 0.5) / 10;
  };
  const norm = (name) => ({ name, shape: [WIDTH], values: new Float32Array(WIDTH).fill(1) });
  const matrix = (name, rows = WIDTH, first = noise) => ({
    name,
    shape: [WIDTH, rows],
    values: Float32Array.from({ length: WIDTH * rows }, (_, at) =>
      at % WIDTH ? noise() : first(at / WIDTH),
    ),
  });
  // Every embedding is large in its first place, so the output layer's first column acts as a bias.
  const tensors = [
    matrix("token_embd", tokens.length, () => 10),
    matrix("output", tokens.length, (row) => (FAVOURED.includes(tokens[row][0]) ? 3 : 0)),
    ...["output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"].map(norm),
    ...["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"].map((name) =>
      matrix(`blk.0.${name}`),
    ),
  ];
  const metadata = [
    ["general.architecture", STRING, "llama"],
    ["llama.context_length", UINT32, 32_768],
    ["llama.embedding_length", UINT32, WIDTH],
    ["llama.feed_forward_length", UINT32, WIDTH],
    ["llama.block_count", UINT32, 1],
    ["llama.attention.head_count", UINT32, 1],
    ["llama.attention.layer_norm_rms_epsilon", FLOAT32, 1e-5],
    ["tokenizer.ggml.model", STRING, "llama"],
    ["tokenizer.ggml.tokens", STRING, tokens.map(([text]) => text)],
    ["tokenizer.ggml.scores", FLOAT32, tokens.map(([text]) => text.length)],
    ["tokenizer.ggml.token_type", INT32, tokens.map(([, type]) => type)],
  ];

  let offset = 0;
  const index = tensors.flatMap(({ name, shape, values }) => {
    const info = [string(`${name}.weight`), u32(shape.length), ...shape.map(u64), u32(0), u64(offset)];
    offset += values.byteLength;
    return info;
  });
  const counts = [u64(tensors.length), u64(metadata.length)];
  const head = Buffer.concat([Buffer.from("GGUF"), u32(3), ...counts, ...metadata.map(entry), ...index]);
  const padding = Buffer.alloc((ALIGNMENT - (head.length % ALIGNMENT)) % ALIGNMENT);
  return Buffer.concat([head, padding, ...tensors.map(({ values }) => Buffer.from(values.buffer))]);
}
