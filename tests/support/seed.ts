import * as fc from "fast-check";

// Property tests give the same cases on every run. Set PARLEY_TEST_SEED to explore others.
fc.configureGlobal({ seed: Number(process.env.PARLEY_TEST_SEED ?? 20_261_225) });
