import { stepOf } from "../support/desk";

export const WORDS = Array.from({ length: 40 }, (_, n) => `word${String.fromCharCode(97 + (n % 26))}${n}`);

/** What a model that is held has said of `WORDS`. */
export const HALF = WORDS.slice(0, 20).join(" ");

export const wordsOf = (page, key) => stepOf(page, key).locator("p").first();

export const callsOf = (model, key) => model.calls.filter((call) => call.key === key).length;
