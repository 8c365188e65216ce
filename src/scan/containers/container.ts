import { bufferSource, type Source } from '../source.js';

export interface Member {
  /** A file's name, or a part's; none for the single content of a compressed stream. */
  name?: string;
  source: Source;
}

/** What a container may ask of the walk that opens it. */
export interface Opening {
  inspect(member: Member): Promise<void>;
  /** Counts bytes that decompression made; throws past the limit. */
  spend(bytes: number): void;
  /** Lets other requests run, if this one has had its share. */
  breathe(): Promise<void> | undefined;
}

export interface Container {
  name: string;
  /** Opening bytes that are searched for anywhere, also inside encodings. */
  magics: Buffer[];
  /** Whether one begins with these bytes, where the magic alone does not say. */
  recognises?(head: Buffer): boolean;
  /** For a magic so short that media spell it by chance: whether the header is one that programs write. */
  isUsual?(head: Buffer): boolean;
  /** Set where ordinary data can begin the same way, so that failing to open it means nothing. */
  ambiguous?: boolean;
  /** Set where a broken one is refused wherever it lies. */
  unmistakable?: boolean;
  /** Inspects all members of the container at `start`, and returns where it ends. */
  open(source: Source, start: number, opening: Opening): Promise<number>;
}

/** A container's own fields can hold text too. */
export function inspectFields(bytes: Buffer, opening: Opening): Promise<void> {
  return opening.inspect({ source: bufferSource(bytes) });
}

export const magic = (text: string): Buffer => Buffer.from(text, 'latin1');
