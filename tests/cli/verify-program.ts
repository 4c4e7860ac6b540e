// The real frame around `verify` alone, which starts faster than the whole command line.
import { registerVerify } from "@/cli/commands/verify";
import { runProgram } from "@/cli/program";

await runProgram([registerVerify]);
