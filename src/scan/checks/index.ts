import { isIdColumn } from './id-column.js';
import { nationalIdChecks } from './national-ids.js';
import { passwordChecks } from './passwords.js';
import { paymentChecks } from './payment.js';
import { tokenChecks } from './tokens.js';
import { walletChecks } from './wallets.js';

/** The tests that a rule can name under `check`. */
export const CHECKS: Record<string, (value: string) => boolean> = {
  ...passwordChecks,
  ...tokenChecks,
  ...walletChecks,
  ...paymentChecks,
  ...nationalIdChecks,
  'id-column': isIdColumn,
  phone: (value) => /^(?:\D*\d){10,15}$/.test(value),
};
