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
  /** Things that look like the start of an archive and are none. */
  falseStarts: 20_000,
  /** The window of a zstd frame, and each side of a git delta: these must be in memory whole. */
  residentBytes: 64 * MIB,
} as const;

export function expansionLimit(inputBytes: number): number {
  return Math.min(128 * MIB + 200 * inputBytes, 8192 * MIB);
}
