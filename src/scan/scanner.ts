// The scanner's front: bytes in, findings out. No value gets past this file.
import { createHmac, randomBytes } from 'node:crypto';
import { MIB } from './limits.js';
import type { Offload } from './offload.js';
import { withoutFallbacks, withoutRepeats } from './repeats.js';
import { bufferSource, type Source } from './source.js';
import { Text } from './text/text.js';
import { TextScanner } from './text/text-scanner.js';
import {
  type Finding,
  KNOWN_SECRET,
  type KnownValue,
  OverLimit,
  type Rule,
  type Span,
  UNINSPECTABLE,
} from './types.js';
import { type Sighting, Walk } from './walk.js';
import { WindowCache } from './window-cache.js';
import { AT_BRACES, MOST, windowAt } from './windows.js';

export interface ScannerSetup {
  rules: Rule[];
  known?: KnownValue[];
  /** Keys the fingerprints. Default: a random one. */
  key?: Uint8Array;
  /** False leaves out the unusual disguises of known values, which take most of the time to index. */
  withRareForms?: boolean;
  /** Literals, in any case and however escaped, without which a window is not worth a `watch`. */
  cues?: string[];
}

export interface ScanOptions {
  /** Declared content codings, outermost first. */
  codings?: string[];
  /** Much of this input is likely to be sent again. */
  remember?: boolean;
  countLines?: boolean;
  /** The input's file name, which some rules go by. */
  name?: string;
  /** Scan a large file on another thread. */
  offload?: boolean;
  onProgress?(bytesRead: number): void;
  /** With `remember`: `test` sees only the text around new cues, so it must always be the same. `onHit` hears of a pass. */
  watch?: { test(window: Buffer): boolean; onHit(): void };
}

const LEAST_TO_OFFLOAD = 4 * MIB;
const CUE_CONTEXT = 128;

export class Scanner {
  /** Changes whenever earlier results may no longer hold. */
  version = 0;
  private setup: Required<ScannerSetup>;
  private text!: TextScanner;
  /** These two are made when first needed, which for a hook or `scan` is never. */
  private cache: WindowCache | undefined;
  private offload: Offload | undefined;

  constructor({ rules, known = [], key = randomBytes(32), withRareForms = true, cues = [] }: ScannerSetup) {
    this.setup = { rules, known, key, withRareForms, cues };
    this.setRules(rules);
  }

  setRules(rules: Rule[]): void {
    this.setup = { ...this.setup, rules };
    this.text = new TextScanner(rules, this.setup.withRareForms, this.setup.cues);
    this.setKnownValues(this.setup.known);
  }

  setKnownValues(known: KnownValue[]): void {
    this.setup = { ...this.setup, known };
    this.text.setKnownValues(known);
    this.cache = undefined;
    this.version++;
  }

  rule(id: string): Rule | undefined {
    return this.text.patterns.get(id)?.rule;
  }

  async scan(input: Source | Buffer | string, options: ScanOptions = {}): Promise<Finding[]> {
    const bytes = typeof input === 'string' ? Buffer.from(input) : input;
    const source = Buffer.isBuffer(bytes) ? bufferSource(bytes) : bytes;
    const { codings = [], remember = false, countLines, onProgress, watch } = options;
    if (options.offload && source.fd !== undefined && source.size >= LEAST_TO_OFFLOAD) {
      const { Offload } = await import('./offload.js');
      this.offload ??= new Offload();
      return this.offload.scan(this.setup, { fd: source.fd, size: source.size, codings });
    }
    const walk = new Walk({
      scanText: (window, depth) => {
        if (!remember || depth > codings.length) return this.text.scan(window);
        this.cache ??= new WindowCache(this.text);
        const scanned = this.cache.scan(window);
        const { cued } = scanned.result;
        if (cued)
          scanned.flagged ??= watch?.test(
            window.subarray(Math.max(0, cued.start - CUE_CONTEXT), cued.end + CUE_CONTEXT),
          );
        if (scanned.flagged) watch?.onHit();
        return scanned.result;
      },
      repeatable: remember,
      countLines,
      onProgress,
    });
    await walk.run(source, codings);
    if (walk.sightings.length === 0) return [];
    const wanted = walk.sightings.filter((sighting) => !this.isExcusedByFile(sighting, options.name));
    const findings = withoutRepeats(wanted.map((sighting) => this.describe(sighting)));
    const hasFallback = findings.some(({ rule }) => this.rule(rule)?.fallback);
    return hasFallback ? withoutFallbacks(findings, this.setup.rules) : findings;
  }

  /** True where a short text holds neither a match nor anything that needs opening. */
  isPlainlyClean(text: Buffer): boolean {
    try {
      const { matches, leads } = this.text.scan(text);
      return matches.length === 0 && leads.length === 0;
    } catch (error) {
      if (error instanceof OverLimit) return false;
      throw error;
    }
  }

  /** The rules that match in a value as it stands. */
  ruleMatches(text: string): { rule: Rule; fingerprint: string }[] {
    return this.text
      .matchRules(new Text(Buffer.from(text).subarray(0, MOST)))
      .matches.map(({ rule, value }) => ({ rule: rule as Rule, fingerprint: this.fingerprint(value) }));
  }

  /** Text that is safe to show: whatever matches, or might hide something, is replaced. */
  mask(text: string): string {
    const bytes = Buffer.from(text);
    const hidden: Span[] = [];
    try {
      for (let offset = 0; offset < bytes.length; ) {
        const window = windowAt(bufferSource(bytes), offset, 0, { ...AT_BRACES, least: MOST });
        const { matches, leads } = this.text.scan(window.bytes);
        for (const { start, end } of matches) hidden.push({ start: window.base + start, end: window.base + end });
        for (const { from } of leads) hidden.push({ start: window.base + from, end: bytes.length });
        offset = window.end;
      }
    } catch {
      return '***';
    }
    let shown = '';
    let shownTo = 0;
    for (const { start, end } of hidden.sort((a, b) => a.start - b.start)) {
      if (start >= shownTo) shown += `${bytes.toString('utf8', shownTo, start)}***`;
      shownTo = Math.max(shownTo, end);
    }
    return hidden.length === 0 ? text : shown + bytes.toString('utf8', shownTo);
  }

  fingerprint(value: string | Buffer): string {
    return createHmac('sha256', this.setup.key).update(value).digest('hex').slice(0, 16);
  }

  async close(): Promise<void> {
    await this.offload?.close();
  }

  private isExcusedByFile({ what, place }: Sighting, inputName: string | undefined): boolean {
    const name = place.path.at(-1) ?? inputName;
    if (name === undefined || !('rule' in what) || !('id' in what.rule)) return false;
    return this.text.patterns.get(what.rule.id)?.holds(what.rule.unlessFile, name) === true;
  }

  private describe({ what, place, span, line }: Sighting): Finding {
    const { start, end } = place.outer ?? span;
    const isMatch = 'rule' in what;
    const where = {
      start,
      end,
      path: place.path.map((name) => this.mask(name).slice(-200)),
      line,
      packed: place.outer && true,
      encodings: isMatch ? place.encodings.concat(what.encodings) : place.encodings,
      fingerprint: this.fingerprint(isMatch ? what.value : what.digest),
    };
    if (!isMatch) return { rule: UNINSPECTABLE, name: what.reason, kind: UNINSPECTABLE, ...where, mask: '' };
    const { rule, value } = what;
    if ('id' in rule) {
      const sample = this.text.patterns.get(rule.id)?.holds(rule.sample, value) || undefined;
      return { rule: rule.id, name: rule.name, kind: rule.kind, ...where, mask: maskOf(value, rule), sample };
    }
    const known = {
      covers: what.covers ?? { start: 0, end: value.length },
      length: value.length,
      piece: what.piece === true,
    };
    return { rule: KNOWN_SECRET, name: rule.label, kind: 'secret', ...where, mask: '***', known };
  }
}

/** Shows a key's public prefix, or a number's last two digits; of anything else, nothing. */
function maskOf(value: string, rule: Rule): string {
  if (rule.kind === 'personal') return /\d\d$/.test(value) ? `***${value.slice(-2)}` : '***';
  const prefix = (rule.starts ?? rule.contains)?.find(
    (literal) => value.startsWith(literal) && value.length > literal.length + 8,
  );
  return `${prefix?.match(/^[ -~]{0,8}/)?.[0] ?? ''}***`;
}
