// What the jail put into the user's package caches would run outside later, so each project has caches of its own.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { builtIn } from '../config/built-in.js';
import { realPath } from '../config/files.js';
import { outgateHome, projectRoot, resolvePath, type Surroundings } from '../config/home.js';

export interface Cache {
  /** The jail's folder. */
  own: string;
  /** The user's, which it replaces. */
  at: string;
}

/** A cache is provided where its tool's own folder exists. */
export function provideCaches(where: Surroundings): Cache[] {
  const project = projectRoot(where);
  const name = `${path.basename(project)}-${createHash('sha256').update(project).digest('hex').slice(0, 8)}`;
  const root = path.join(realPath(outgateHome(where.env)), 'jail-caches', name);
  return builtIn().paths.caches.flatMap((listed) => {
    const place = resolvePath(listed, project, where.env);
    try {
      if (!fs.existsSync(place)) fs.mkdirSync(place, { mode: 0o700 });
    } catch {
      return [];
    }
    const own = path.join(root, `${path.basename(path.dirname(place))}-${path.basename(place)}`);
    fs.mkdirSync(own, { recursive: true, mode: 0o700 });
    return [{ own, at: realPath(place) }];
  });
}
