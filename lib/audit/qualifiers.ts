// Words that qualify a figure, as alternatives for `pattern`.

export const HEDGE =
  "about|around|roughly|approximately|approx\\.?|nearly|almost|near|close to|some|circa|approaching|nearing|knocking on|flirting with|pushing|close on|just (?:shy|short) of|~|≈";
export const ABOVE =
  "above|over|more than|greater than|higher than|at least|exceed(?:s|ed|ing)?|in excess of|north of|upwards of|(?<=(?:not|n't) (?:yet )?)(?:reached|hit)|(?<!\\ba )clear(?:s|ed)?|beyond|past|top(?:s|ped|ping)|>=?|≥";
export const BELOW =
  "below|under|beneath|less than|fewer than|lower than|at most|up to|within|south of|(?:shy|short) of|sub-?|<=?|≤";
export const NEGATION = "not|no|never|neither|nor|without|cannot|none|nobody|nothing|\\w+n't";
