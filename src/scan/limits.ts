export const KIB = 1024;
export const MIB = 1024 * KIB;

/** docs/scanning.md states these. */
export const LIMITS = {
  bodyBytes: 1024 * MIB,
  /** What one window may decode to. */
  textBytes: 4 * MIB,
  encodingDepth: 8,
  containerDepth: 12,
  findings: 20_000,
  /** The window of a zstd frame, and each side of a git delta: these must be in memory whole. */
  residentBytes: 64 * MIB,
} as const;

/**
 * What a closer look counts for, in about the microseconds that it takes. Counting, unlike a clock, gives the same
 * verdict every time. Ordinary data uses a small part of what it is allowed; input that is built to be slow runs out.
 */
export const EFFORT = {
  allowedAtStart: 100_000,
  allowedPerByte: 1 / 24,
  attempt: 0.4,
  crowdedAttempt: 0.2,
  byteSearched: 1 / 500,
  byteDecoded: 1 / 150,
  checksum: 3,
  lookBehind: 1.5,
  group: 9,
  byteOfGroup: 1 / 7,
  byteJudgedAgain: 1 / 15,
  embeddedContainer: 10,
  brokenContainer: 40,
} as const;

const STALL = { usualPerByte: 1 / 20, usualPerFinding: 20, most: 30_000 };

/**
 * What cannot be counted is how often RE2 builds a state or reads on past a match. So a pass of it is timed, and counts
 * where it takes some twenty times as long as usual. One hiccup of the machine cannot use up the allowance.
 */
export function stallEffort(microseconds: number, bytes: number, findings: number): number {
  const usual = bytes * STALL.usualPerByte + findings * STALL.usualPerFinding;
  return Math.min(STALL.most, Math.max(0, microseconds - usual));
}

export function expansionLimit(inputBytes: number): number {
  return Math.min(128 * MIB + 200 * inputBytes, 8192 * MIB);
}
