const TAG = "(?:think|thinking)";

/** A thought that is still open runs to the end of the text. */
const THOUGHT = new RegExp(`<${TAG}>[\\s\\S]*?(?:</${TAG}>|$)`, "gi");

/** Some chat templates put the opening tag in the prompt, so the reply has only the closing one. */
const UNOPENED_THOUGHT = new RegExp(`^[\\s\\S]*</${TAG}>`, "i");

const HALF_WRITTEN_TAG = /<\/?[a-z]{0,8}$/i;

/** A reply without the reasoning that some models write inline. */
export function visibleText(reply: string): string {
  return reply.replace(THOUGHT, "").replace(UNOPENED_THOUGHT, "").trim();
}

/** The same for a reply that is still arriving, holding back what may turn out to be a tag. */
export function visibleSoFar(reply: string): string {
  return visibleText(reply.replace(HALF_WRITTEN_TAG, ""));
}
