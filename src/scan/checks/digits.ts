// The arithmetic behind check digits. Unless it says otherwise, a function takes text without separators.

const CODE_OF_ZERO: number = 48;

/** Drops separators and folds letters to capitals. */
export function compact(value: string): string {
  return value.replace(/[^0-9A-Za-z]/g, '').toUpperCase();
}

/** The distance of a character from '0' in ASCII; NaN past the end, so that a short value fails every comparison. */
export function digitAt(digits: string, index: number): number {
  return digits.charCodeAt(index) - CODE_OF_ZERO;
}

/** Multiplies the leading digits by one weight each and adds them up. */
export function weightedSum(digits: string, weights: readonly number[]): number {
  return weights.reduce((sum: number, weight: number, index: number) => sum + weight * digitAt(digits, index), 0);
}

/** The remainder of a decimal number of any length. */
export function remainder(digits: string, divisor: number): number {
  let rest: number = 0;
  for (let index: number = 0; index < digits.length; index++) rest = (rest * 10 + digitAt(digits, index)) % divisor;
  return rest;
}

/** ISO/IEC 7812-1, annex B. Spaces and hyphens are passed over. */
export function passesLuhn(digits: string): boolean {
  let sum: number = 0;
  let count: number = 0;
  for (let index: number = digits.length - 1; index >= 0; index--) {
    if (digitAt(digits, index) < 0) continue;
    const term: number = digitAt(digits, index) * (1 + (count++ & 1));
    sum += term > 9 ? term - 9 : term;
  }
  return count > 0 && sum % 10 === 0;
}

/** ISO 7064 MOD 11,10. */
export function passesMod11And10(digits: string): boolean {
  let carry: number = 10;
  for (let index: number = 0; index < digits.length - 1; index++) {
    carry = (((carry + digitAt(digits, index)) % 10 || 10) * 2) % 11;
  }
  return (carry + digitAt(digits, digits.length - 1)) % 10 === 1;
}

const VERHOEFF_PERMUTATION: string = '1576283094';

/** The group of a pentagon's symmetries: 0 to 4 are its rotations, 5 to 9 its reflections. */
function multiplyDihedral(left: number, right: number): number {
  const isLeftReflection: boolean = left >= 5;
  const isRightReflection: boolean = right >= 5;
  const rotation: number = (isLeftReflection ? left - right + 10 : left + right) % 5;
  return isLeftReflection === isRightReflection ? rotation : rotation + 5;
}

export function passesVerhoeff(digits: string): boolean {
  let product: number = 0;
  for (let fromRight: number = 0; fromRight < digits.length; fromRight++) {
    let digit: number = digitAt(digits, digits.length - 1 - fromRight);
    for (let turn: number = 0; turn < fromRight % 8; turn++) digit = digitAt(VERHOEFF_PERMUTATION, digit);
    product = multiplyDihedral(product, digit);
  }
  return digits.length > 0 && product === 0;
}

/** One digit over and over satisfies many checksums, and is what people type in place of a real number. */
export function isOneRepeatedDigit(digits: string): boolean {
  return /^(\d)\1*$/.test(digits);
}

const LONGEST_MONTHS: readonly number[] = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

/** Whether some year has this day. Most ids leave the century out, so leap years cannot be told. */
export function isDayOfYear(month: number, day: number): boolean {
  return day >= 1 && day <= (LONGEST_MONTHS[month - 1] ?? 0);
}

/** The two-digit number that starts at `index`. */
export function pairAt(digits: string, index: number): number {
  return digitAt(digits, index) * 10 + digitAt(digits, index + 1);
}
