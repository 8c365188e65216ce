// Which files are hidden or read-only, for the jail and the hooks alike.
import path from 'node:path';
import { builtIn } from './built-in.js';
import { outgateHome, projectRoot, readIfPresent, resolvePath, type Surroundings } from './home.js';
import { isRooted, literally, PathList } from './path-list.js';
import type { Settings } from './settings.js';

export interface Protection {
  hidden: PathList;
  readOnly: PathList;
}

export function protectionFor(where: Surroundings, settings: Settings): Protection {
  const { env } = where;
  const project = projectRoot(where);
  const { paths } = builtIn();
  // It comes first, so that its `!` lines cannot undo the others.
  const cursorIgnore = (readIfPresent(path.join(project, '.cursorignore')) ?? '')
    .split(/[\r\n]+/)
    .map((line) => line.trim());
  const own = literally(outgateHome(env));
  const hidden = [
    ...cursorIgnore.filter((line) => line !== '' && !isRooted(line)),
    ...paths.hidden,
    ...settings.jail.hidden,
    ...settings.secrets.flatMap(({ file, hide }) => (file && hide ? [literally(file)] : [])),
    ...(settings.gateway.ca ? [literally(settings.gateway.ca.key)] : []),
    ...['*key*', '*.jsonl*', 'running/', 'parsed/'].map((name) => `${own}/${name}`),
  ];
  const readOnly = [
    ...paths.readOnly,
    ...settings.jail.readOnly,
    own,
    ...settings.files.map((file) => literally(resolvePath(file, project, env))),
  ];
  return { hidden: new PathList(hidden, project, env), readOnly: new PathList(readOnly, project, env) };
}
