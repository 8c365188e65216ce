import { readableKey } from '../ca/fingerprint-key.js';
import { outgateHome, type Surroundings } from '../config/home.js';
import type { PolicyOptions } from '../config/layers.js';
import { learnSecrets } from '../config/secrets/learn.js';
import { loadSettings, type Settings } from '../config/settings.js';
import { Scanner } from '../scan/scanner.js';
import { OwnSecrets } from './own-secrets.js';

/** A scanner with the policy's rules and the user's own secrets, for work that has no destination. */
export async function openScanner(
  where: Surroundings,
  options: PolicyOptions,
  withRareForms = true,
): Promise<{ scanner: Scanner; settings: Settings; notices: string[] }> {
  const settings = await loadSettings(where, options);
  const scanner = new Scanner({ rules: settings.rules, key: readableKey(outgateHome(where.env)), withRareForms });
  const { secrets, notices } = learnSecrets(where, settings.secrets);
  new OwnSecrets(scanner, () => settings).learnLazily(secrets, false);
  return { scanner, settings, notices: [...settings.notices, ...notices] };
}
