// gitformat-pack(5). Deltas are resolved first: the delta of a rotated key holds the new key without its prefix.
import { createHash } from 'node:crypto';
import { LIMITS, MIB } from '../limits.js';
import { chunksOf, type Source, Spool, slice } from '../source.js';
import { OverLimit, Uninspectable } from '../types.js';
import { type Container, magic, type Opening } from './container.js';
import { applyDelta } from './git-delta.js';
import { type GitObject, nameObjects } from './git-names.js';
import { inflate } from './node-zlib.js';

const TYPES: Record<number, GitObject['type'] | undefined> = { 1: 'commit', 2: 'tree', 3: 'blob', 4: 'tag' };
const OFFSET_DELTA = 6;
const REFERENCE_DELTA = 7;
/** Each takes some hundred bytes of memory, however small it is. */
const MOST_OBJECTS = 250_000;

type Rebuilt = Omit<GitObject, 'id'> & { offset: number };

interface Delta {
  offset: number;
  instructions: Source;
}

class Pack {
  readonly objects: GitObject[] = [];
  private readonly resolved = new Map<number | string, GitObject>();
  /** Deltas by the offset or id of a base that has not been seen yet. */
  private readonly waiting = new Map<number | string, Delta[]>();

  constructor(
    private readonly store: Spool,
    private readonly opening: Opening,
  ) {}

  get thin(): boolean {
    return this.waiting.size > 0;
  }

  async readAll(source: Source, start: number): Promise<number> {
    const count = source.read(start + 8, 4).readUInt32BE();
    let end = start + 12;
    for (let index = 0; index < count; index++) {
      if (index === MOST_OBJECTS)
        throw new OverLimit(`a git pack has more than ${MOST_OBJECTS} objects (push fewer commits at a time)`);
      end = await this.readObject(source, end);
      await this.opening.breathe();
    }
    return end;
  }

  private async readObject(source: Source, offset: number): Promise<number> {
    const head = source.read(offset, 40);
    const kind = (head[0] >> 4) & 7;
    let at = 0;
    while (head[at++] & 0x80);
    let base: number | string | undefined;
    if (kind === OFFSET_DELTA) {
      let distance = head[at] & 0x7f;
      while (head[at++] & 0x80) distance = (distance + 1) * 128 + (head[at] & 0x7f);
      base = offset - distance;
    } else if (kind === REFERENCE_DELTA) {
      base = head.toString('hex', at, at + 20);
      at += 20;
    }
    const stored = this.store.size;
    const end = await inflate(source, offset + at, (bytes) => this.write(bytes));
    const content = slice(this.store, stored, this.store.size);
    const type = TYPES[kind];
    if (type) await this.settle([{ offset, type, content }]);
    else if (base === undefined) throw new Error('an object is of no known type');
    else await this.addDelta(base, { offset, instructions: content });
    return end;
  }

  private async addDelta(baseKey: number | string, delta: Delta): Promise<void> {
    const base = this.resolved.get(baseKey);
    const others = this.waiting.get(baseKey);
    if (base) await this.settle([await this.apply(base, delta)]);
    else if (others) others.push(delta);
    else this.waiting.set(baseKey, [delta]);
  }

  private async settle(ready: Rebuilt[]): Promise<void> {
    for (const { offset, type, content } of ready) {
      const hash = createHash('sha1').update(`${type} ${content.size}\0`);
      for (const chunk of chunksOf(content)) {
        hash.update(chunk);
        await this.opening.breathe();
      }
      const object = { id: hash.digest('hex'), type, content };
      this.objects.push(object);
      for (const key of [offset, object.id]) {
        this.resolved.set(key, object);
        for (const delta of this.waiting.get(key) ?? []) ready.push(await this.apply(object, delta));
        this.waiting.delete(key);
      }
    }
  }

  private async apply(base: GitObject, { offset, instructions }: Delta): Promise<Rebuilt> {
    if (instructions.size > LIMITS.residentBytes)
      throw new Uninspectable(`a git delta is over ${LIMITS.residentBytes / MIB} MiB`);
    const stored = this.store.size;
    for (const bytes of applyDelta(base.content, instructions.read(0, instructions.size))) {
      this.write(bytes);
      await this.opening.breathe();
    }
    return { offset, type: base.type, content: slice(this.store, stored, this.store.size) };
  }

  private write(bytes: Uint8Array): void {
    this.opening.spend(bytes.length);
    this.store.write(bytes);
  }
}

export const gitPack: Container = {
  name: 'git pack',
  magics: [magic('PACK\0\0\0\x02'), magic('PACK\0\0\0\x03')],
  unmistakable: true,
  recognises: (head) => /^PACK\0\0\0[^\0]\0/.test(head.toString('latin1', 0, 9)) && head.length >= 32,
  async open(source, start, opening) {
    const store = new Spool();
    try {
      const pack = new Pack(store, opening);
      const end = await pack.readAll(source, start).catch(async (error) => {
        // A broken pack is not refused inside an encoding, so what came out must be seen.
        if (!(error instanceof OverLimit)) await opening.inspect({ source: store });
        throw error;
      });
      const names = nameObjects(pack.objects);
      for (const { id, type, content } of pack.objects) {
        await opening.inspect({ name: names.get(id) ?? `${type} ${id.slice(0, 7)}`, source: content });
      }
      if (pack.thin)
        throw new Uninspectable('a thin git pack, whose deltas need files that it lacks (push with --no-thin)');
      return end;
    } finally {
      store.close();
    }
  },
};
