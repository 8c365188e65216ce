// The package has no types. This file of it is no public interface, so its version is pinned.
declare module '@openpgp/unbzip2-stream/lib/bzip2.js' {
  type ReadBits = (count: number | null) => number;

  export interface BlockDecoder {
    /** Returns the level, 1 to 9. */
    header(read: ReadBits): number;
    decompress(
      read: ReadBits,
      put: (byte: number) => void,
      symbols: Int32Array,
      most: number,
      sum: number,
    ): number | null;
  }

  const decoder: BlockDecoder;
  export default decoder;
}
