import fs from 'node:fs';
import path from 'node:path';

const ROTATION = { bytes: 16 << 20, kept: 4 };
const LINE_FEED = 0x0a;

/** The file and its rotated predecessors, newest first. */
export function generationsOf(file: string): string[] {
  return Array.from({ length: ROTATION.kept + 1 }, (_, age) => (age === 0 ? file : `${file}.${age}`));
}

/** Whole lines, appended by any number of processes. It is opened anew for each batch, so rotation needs no signal. */
export class LogFile {
  /** As bytes: a line is a string of many parts, which the garbage collector would copy while it waits. */
  private pending = Buffer.allocUnsafe(0);
  private pendingBytes = 0;
  /** Batches that could not be written yet, oldest first. */
  private readonly backlog: Buffer[] = [];
  private backlogBytes = 0;
  private fd: number | undefined;
  private mayEndInsideLine = true;

  constructor(
    private readonly file: string,
    private readonly rotateAt = ROTATION.bytes,
  ) {}

  write(line: string): void {
    const room = this.pendingBytes + line.length * 3;
    if (room > this.pending.length) this.pending = Buffer.concat([this.pending], room * 2);
    this.pendingBytes += this.pending.write(line, this.pendingBytes);
  }

  get isOpen(): boolean {
    return this.fd !== undefined;
  }

  /** Throws where the next lines could not be written. */
  open(): number {
    if (this.backlog.length > 0) this.flush();
    this.fd ??= this.openForAppending();
    return this.fd;
  }

  /** Lines that could not be written are kept for the next try. Past the size of a file, later ones are dropped. */
  flush(): void {
    if (this.pendingBytes > 0 && this.backlogBytes < this.rotateAt) {
      const batch = Buffer.from(this.pending.subarray(0, this.pendingBytes));
      this.backlog.push(batch);
      this.backlogBytes += batch.length;
    }
    this.pendingBytes = 0;
    try {
      if (this.backlog.length === 0) return;
      this.fd ??= this.openForAppending();
      while (this.backlog.length > 0) this.writeOldest(this.fd);
      this.rotateIfFull(this.fd);
    } finally {
      if (this.fd !== undefined) fs.closeSync(this.fd);
      this.fd = undefined;
    }
  }

  /** Of a batch that a full disk cuts short, the whole lines are not written again. */
  private writeOldest(fd: number): void {
    if (this.mayEndInsideLine) endLastLine(fd);
    const [batch] = this.backlog;
    const written = fs.writeSync(fd, batch);
    const done = batch.subarray(0, written).lastIndexOf(LINE_FEED) + 1;
    this.backlogBytes -= done;
    this.mayEndInsideLine = done < written;
    if (done === batch.length) this.backlog.shift();
    else this.backlog[0] = batch.subarray(done);
    if (written < batch.length) throw Object.assign(new Error('the disk is full'), { code: 'ENOSPC' });
  }

  private openForAppending(): number {
    if (!fs.existsSync(this.file)) fs.mkdirSync(path.dirname(this.file), { recursive: true, mode: 0o700 });
    return fs.openSync(this.file, 'a+', 0o600);
  }

  private rotateIfFull(fd: number): void {
    const { size, ino } = fs.fstatSync(fd);
    if (size < this.rotateAt || fs.statSync(this.file, { throwIfNoEntry: false })?.ino !== ino) return;
    const files = generationsOf(this.file);
    for (let age = files.length - 1; age > 0; age--) {
      if (fs.existsSync(files[age - 1])) fs.renameSync(files[age - 1], files[age]);
    }
    fs.closeSync(this.openForAppending());
  }
}

/** A line that was cut short, in this run or an earlier one, must not swallow the next. */
function endLastLine(fd: number): void {
  const { size } = fs.fstatSync(fd);
  const last = Buffer.of(LINE_FEED);
  if (size > 0) fs.readSync(fd, last, 0, 1, size - 1);
  if (last[0] !== LINE_FEED) fs.writeSync(fd, '\n');
}
