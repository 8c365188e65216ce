import { LRUCache } from 'lru-cache';
import type { Scanner } from '../../scan/scanner.js';
import { writePlaceholder } from './placeholder.js';

export interface Redacted {
  value: string;
  name: string;
  placeholder: string;
  /** False for a harmless line of a larger value, which must not be stopped where it stands alone. */
  isSecret: boolean;
}

/** What each placeholder stands for. It lives in memory only: after a restart, the resent history fills it again. */
export class Vault {
  private readonly byFingerprint = new LRUCache<string, Redacted>({
    max: 100_000,
    maxSize: 64 << 20,
    sizeCalculation: ({ value }) => value.length + 1,
  });

  constructor(
    private readonly scanner: Scanner,
    /** Told of values that have gone back to the client. */
    readonly onRestored: (restored: Redacted[]) => void,
  ) {}

  get isEmpty(): boolean {
    return this.byFingerprint.size === 0;
  }

  placeholderFor(value: string, kind: () => string, name: string, isSecret = true): string {
    const fingerprint = this.scanner.fingerprint(`placeholder ${value}`);
    let entry = this.byFingerprint.get(fingerprint);
    if (!entry) {
      entry = { value, name, isSecret, placeholder: writePlaceholder(kind(), fingerprint) };
      this.byFingerprint.set(fingerprint, entry);
    }
    return entry.placeholder;
  }

  lookUp(placeholder: string): Redacted | undefined {
    return this.byFingerprint.get(placeholder.slice(-16));
  }
}
