// Walks one input to its last byte: text in windows, and every container that turns up, however it is wrapped.
import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { Container, Member } from './containers/container.js';
import { CODINGS } from './containers/content-codings.js';
import { containerOf } from './containers/index.js';
import { decodeRun } from './decoders/decode-run.js';
import type { Encoding, Lead } from './decoders/decoder.js';
import { EFFORT, expansionLimit, KIB, LIMITS, MIB } from './limits.js';
import { LineCounter } from './line-counter.js';
import { withStringsApart } from './protobuf.js';
import { bufferSource, chunksOf, type Source, Spool, slice } from './source.js';
import type { TextResult } from './text/result.js';
import { type Match, OverLimit, type Span, Uninspectable } from './types.js';
import { AT_BRACES, MOST, REPEATABLY, type Window, windowAt } from './windows.js';

export interface Place {
  path: string[];
  encodings: string[];
  depth: number;
  /** Inside a container: the stretch of the input that the outermost one takes up. Its end is known last. */
  outer?: Span;
}

export interface Sighting {
  place: Place;
  span: Span;
  line?: number;
  /** A match, or why something could not be read and its digest. */
  what: Match | { reason: string; digest: Buffer };
}

export interface WalkOptions {
  scanText(bytes: Buffer, depth: number): TextResult;
  /** Cut windows so that they repeat between requests. */
  repeatable?: boolean;
  countLines?: boolean;
  onProgress?(bytesRead: number): void;
}

const HEAD = 512;
/** What a container reads ahead before it can tell that there is none. */
const FREE_LOOK = 128 * KIB;
const TURN_MILLISECONDS = 4;

export class Walk {
  readonly sightings: Sighting[] = [];
  private readonly refused = new WeakSet<Source>();
  private expansionLeft = 0;
  private effortLeft: number = EFFORT.allowedAtStart;
  private turnStart = performance.now();

  constructor(private readonly options: WalkOptions) {}

  /** `codings` are the declared content codings, outermost first. */
  async run(source: Source, codings: string[]): Promise<void> {
    this.expansionLeft = expansionLimit(source.size);
    const place = { path: [], encodings: [], depth: 0 };
    try {
      await this.inspect(source, place, codings);
    } catch (error) {
      if (!(error instanceof OverLimit)) throw error;
      const what = { reason: error.message, digest: digestOf(source) };
      this.sightings.push({ place, span: { start: 0, end: source.size }, what });
    }
  }

  private async inspect(source: Source, place: Place, codings: string[] = []): Promise<void> {
    if (source.size === 0) return this.breathe();
    if (place.depth > LIMITS.containerDepth)
      throw new OverLimit(`containers are nested more than ${LIMITS.containerDepth} deep`);
    const declared = codings.length > 0 ? (CODINGS.get(codings[0])?.container ?? UNKNOWN_CODING) : undefined;
    const head = source.read(0, HEAD);
    const first = declared ?? containerOf(head);
    // What lies encoded in text may be a damaged sample; a body or a file that is one must open.
    const mustOpen = declared !== undefined || (!first?.ambiguous && place.encodings.length === 0);
    const floor = first ? await this.open(first, source, 0, place, mustOpen, codings.slice(1)) : 0;
    const apart = floor === 0 && withStringsApart(source, head);
    if (apart) await this.search(bufferSource(apart), place, first, floor);
    await this.search(source, place, first, floor);
  }

  /** Scans what follows `from` as text. `first` is the container that was tried at the start. */
  private async search(source: Source, place: Place, first: Container | undefined, from: number): Promise<void> {
    let floor = from;
    let followedTo = floor;
    const lines = this.options.countLines ? new LineCounter(source) : undefined;

    for (let offset = floor; offset < source.size; ) {
      const [window, { matches, leads, effort }] = this.scanWindow(source, offset, floor, place.depth);
      this.exert(effort - (window.end - offset) * EFFORT.allowedPerByte);
      const owns = (at: number): boolean => window.base + at >= window.start && window.base + at < window.end;
      const opened: Span[] = [];
      for (const lead of leads.length > 1 ? leads.toSorted((a, b) => a.at - b.at) : leads) {
        const start = window.base + lead.from;
        // An encoded run may end in the middle of a plain container, so it does not stand in for opening that.
        const doneTo = lead.encoding ? followedTo : floor;
        if (!owns(lead.at) || window.base + lead.at < doneTo || (start === 0 && first && !lead.encoding)) continue;
        this.exert(EFFORT.embeddedContainer);
        const end = await this.follow(lead, source, start, place);
        if (end === start) {
          await this.breathe();
          continue;
        }
        followedTo = Math.max(followedTo, end);
        if (lead.encoding) continue;
        opened.push({ start, end });
        floor = end;
      }
      for (const match of matches) {
        const span = { start: window.base + match.start, end: window.base + match.end };
        // The window before may have seen too little of a value that reaches into this one.
        if (span.end <= window.start || span.start >= window.end) continue;
        if (opened.some(({ start, end }) => span.start >= start && span.end <= end)) continue;
        this.add({ place, span, what: match, line: lines?.lineAt(span.start) });
      }
      offset = Math.max(window.end, floor);
      if (place.depth === 0) this.options.onProgress?.(offset);
      if (offset < source.size || place.depth > 0) await this.breathe();
    }
  }

  /** A window grows until no list lies across its end, since neither half might be long enough to count. */
  private scanWindow(source: Source, start: number, floor: number, depth: number): [Window, TextResult] {
    for (let cutting = this.options.repeatable && depth <= 1 ? REPEATABLY : AT_BRACES; ; ) {
      const window = windowAt(source, start, floor, cutting);
      const result = this.options.scanText(window.bytes, depth);
      const cut = window.end - window.base;
      if (window.end - start >= MOST || !result.lists.some((list) => list.start < cut && list.end > cut))
        return [window, result];
      cutting = { ...cutting, least: 2 * (window.end - start) };
    }
  }

  /** Returns where the container ends, or `start` where there is none. */
  private async follow({ encoding, skip = 0 }: Lead, source: Source, start: number, place: Place): Promise<number> {
    if (encoding) return this.openEncoded(encoding, skip, source, start, place);
    const container = containerOf(source.read(start, HEAD));
    return container ? this.open(container, source, start, place, container.unmistakable === true) : start;
  }

  private async openEncoded(
    encoding: Encoding,
    skip: number,
    source: Source,
    start: number,
    place: Place,
  ): Promise<number> {
    const span = { start, end: start };
    const spool = new Spool();
    try {
      for (const { bytes, end } of decodeRun(source, start, encoding)) {
        this.spend(bytes.length);
        spool.write(bytes);
        span.end = end;
        await this.breathe();
      }
      // What decodes to itself would be opened again and again, up to the limit of depth.
      if (start + skip === 0 && spool.size === span.end && beginsWith(source, spool)) return start;
      const inside = {
        ...place,
        encodings: [...place.encodings, encoding.name],
        depth: place.depth + 1,
        outer: place.outer ?? span,
      };
      await this.inspect(slice(spool, skip, spool.size), inside);
      return span.end;
    } finally {
      spool.close();
    }
  }

  private async open(
    container: Container,
    source: Source,
    start: number,
    place: Place,
    mustOpen: boolean,
    codings?: string[],
  ): Promise<number> {
    const span = { start, end: source.size };
    let innerFault: unknown;
    const inspect = ({ name, source: content }: Member): Promise<void> => {
      const path = name === undefined ? place.path : [...place.path, name];
      const inside = { ...place, path, depth: place.depth + 1, outer: place.outer ?? span };
      return this.inspect(content, inside, codings).catch((error) => {
        innerFault = error;
        throw error;
      });
    };
    let reach = start;
    const read = (from: number, length: number): Buffer => {
      const bytes = source.read(from, length);
      if (bytes.length > 0) reach = Math.max(reach, from + bytes.length);
      return bytes;
    };
    try {
      const end = await container.open({ size: source.size, read }, start, {
        inspect,
        spend: (bytes) => this.spend(bytes),
        breathe: () => this.breathe(),
      });
      span.end = Math.min(end, source.size);
      return span.end;
    } catch (error) {
      // A fault of ours, or of the disk, says nothing about the container.
      if (error instanceof OverLimit || error === innerFault || (error as NodeJS.ErrnoException).syscall) throw error;
      if (error instanceof Uninspectable) this.refuse(error.message, source, span, place);
      else if (mustOpen) this.refuse(`broken ${container.name} data: ${(error as Error).message}`, source, span, place);
      this.exert(EFFORT.brokenContainer);
      // These bytes will be read again, perhaps once for each of many false starts.
      this.spend(Math.max(0, reach - start - FREE_LOOK));
      return start;
    }
  }

  private refuse(reason: string, source: Source, span: Span, place: Place): void {
    if (this.refused.has(source)) return;
    this.refused.add(source);
    this.add({ place, span, what: { reason, digest: digestOf(source) } });
  }

  private add(sighting: Sighting): void {
    if (this.sightings.push(sighting) > LIMITS.findings)
      throw new OverLimit(`it has more than ${LIMITS.findings} findings`);
  }

  private spend(bytes: number): void {
    this.expansionLeft -= bytes;
    if (this.expansionLeft < 0)
      throw new OverLimit(`it expands to more than ${expansionLimit(0) / MIB} MiB plus 200 times its size`);
  }

  private exert(effort: number): void {
    this.effortLeft -= effort;
    if (this.effortLeft < 0) throw new OverLimit('too much of it only looks like a secret or an archive');
  }

  private breathe(): Promise<void> | undefined {
    if (performance.now() - this.turnStart < TURN_MILLISECONDS) return undefined;
    return setImmediate().then(() => {
      this.turnStart = performance.now();
    });
  }
}

const UNKNOWN_CODING: Container = {
  name: 'unknown',
  magics: [],
  open: () => Promise.reject(new Uninspectable('a Content-Encoding other than gzip, deflate, br and zstd')),
};

function beginsWith(source: Source, opening: Source): boolean {
  let at = 0;
  for (const chunk of chunksOf(opening)) {
    if (!chunk.equals(source.read(at, chunk.length))) return false;
    at += chunk.length;
  }
  return true;
}

/** An exemption for unreadable content must hold for those very bytes only. */
function digestOf(source: Source): Buffer {
  const hash = createHash('sha256');
  for (const chunk of chunksOf(source)) hash.update(chunk);
  return hash.digest();
}
