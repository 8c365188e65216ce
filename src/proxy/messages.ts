// In a stream the unit is a message: each goes through the gate as a request of its own.

import { SEAM } from '../policy/steps/content.js';
import { passedInUrl, type Verdict } from '../policy/verdict.js';
import { MIB } from '../scan/limits.js';
import { bufferSource } from '../scan/source.js';
import type { Services } from './exchange.js';
import { Passage } from './passage.js';
import type { LocalReply } from './refusal.js';

export const LARGEST_MESSAGE = 64 * MIB;

export class MessageJudge {
  private preceding: Buffer = Buffer.alloc(0);

  constructor(
    private readonly services: Services,
    private readonly head: Verdict,
  ) {}

  /** The bytes to send on, or the refusal. `coding` is the message's own compression. */
  async judge(payload: Buffer, coding?: string, trailers: string[] = []): Promise<Buffer | LocalReply> {
    const message = { coding, preceding: this.preceding, approved: this.head.question !== undefined };
    const passage = new Passage(this.services, {
      ...this.head.request,
      trailers,
      body: bufferSource(payload),
      message,
    });
    passage.verdict.findings = passedInUrl(this.head);
    const refusal = await passage.decide();
    if (refusal) return refusal;
    const { editedBody, tail } = passage.verdict;
    this.preceding = Buffer.concat([this.preceding, (editedBody ?? tail ?? payload).subarray(-SEAM)]).subarray(-SEAM);
    return editedBody ?? payload;
  }
}
