/** The most that Parley reads of a user's file, whether it is uploaded or named on the command line. */
export const MAX_FILE_BYTES = 100_000_000;

export const FILE_TOO_LARGE = "The file is larger than 100 MB, the most that Parley reads.";

export interface UserFile {
  name: string;
  bytes: Uint8Array;
}
