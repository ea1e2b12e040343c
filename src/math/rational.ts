import { bitLength, gcd } from "./euclid.js";

/** A fraction with a positive denominator. Arithmetic does not reduce it: a gcd costs more than all the rest. */
export interface Rational {
  readonly numerator: bigint;
  readonly denominator: bigint;
}

export function rational(numerator: bigint | number, denominator: bigint | number = 1n): Rational {
  return { numerator: BigInt(numerator), denominator: BigInt(denominator) };
}

/** An exact number in its cheapest form. A number must be a safe integer. */
export type Amount = number | bigint | Rational;

export function toRational(amount: Amount): Rational {
  return typeof amount === "object" ? amount : rational(amount);
}

export function signOf(amount: Amount): number {
  const size = typeof amount === "object" ? amount.numerator : amount;
  return size > 0 ? 1 : size < 0 ? -1 : 0;
}

export function signed(amount: Amount, sign: 1 | -1): Amount {
  if (sign > 0) return amount;
  return typeof amount === "object" ? negated(amount) : -amount;
}

export function addAmounts(a: Amount, b: Amount): Amount {
  if (typeof a === "number" && typeof b === "number" && Number.isSafeInteger(a + b)) return a + b;
  return add(toRational(a), toRational(b));
}

export function multiplyAmounts(a: Amount, b: Amount): Amount {
  if (typeof a === "number" && typeof b === "number" && Number.isSafeInteger(a * b)) return a * b;
  return multiply(toRational(a), toRational(b));
}

export function negated({ numerator, denominator }: Rational): Rational {
  return { numerator: -numerator, denominator };
}

export const ZERO = rational(0);
export const ONE = rational(1);

export function add(a: Rational, b: Rational): Rational {
  if (a.denominator === b.denominator) return rational(a.numerator + b.numerator, a.denominator);
  return rational(a.numerator * b.denominator + b.numerator * a.denominator, a.denominator * b.denominator);
}

export function subtract(a: Rational, b: Rational): Rational {
  return add(a, negated(b));
}

export function multiply(a: Rational, b: Rational): Rational {
  return rational(a.numerator * b.numerator, a.denominator * b.denominator);
}

/** `b` must not be 0. */
export function divide(a: Rational, b: Rational): Rational {
  if (b.numerator < 0n) return divide(negated(a), negated(b));
  if (a.denominator === b.denominator) return rational(a.numerator, b.numerator);
  return rational(a.numerator * b.denominator, a.denominator * b.numerator);
}

export function compare(a: Rational, b: Rational): number {
  const difference = a.numerator * b.denominator - b.numerator * a.denominator;
  return difference > 0n ? 1 : difference < 0n ? -1 : 0;
}

export function lowestTerms({ numerator, denominator }: Rational): Rational {
  const common = gcd(numerator, denominator);
  return rational(numerator / common, denominator / common);
}

export function timesPowerOfTwo({ numerator, denominator }: Rational, exponent: number): Rational {
  return exponent >= 0
    ? rational(numerator << BigInt(exponent), denominator)
    : rational(numerator, denominator << BigInt(-exponent));
}

/** The base-2 logarithm of a non-zero value's size, to within 1. */
export function roughLog2({ numerator, denominator }: Rational): number {
  return bitLength(numerator) - bitLength(denominator);
}

/** The nearest double. */
export function toNumber(value: Rational): number {
  if (value.numerator === 0n) return 0;
  const [top, bottom] = [Number(value.numerator), Number(value.denominator)];
  if (Number.isSafeInteger(top) && Number.isSafeInteger(bottom)) return top / bottom;
  if (value.numerator < 0n) return -toNumber(negated(value));
  // Subnormal doubles stop at 2^-1074. Two bits more, the last marking any remainder, round correctly.
  const exponent = Math.max(roughLog2(value) - 64, -1076);
  const { numerator, denominator } = timesPowerOfTwo(value, -exponent);
  const quotient = numerator / denominator;
  const sticky = quotient * denominator === numerator ? quotient : quotient | 1n;
  return Number(sticky) * 2 ** (exponent >> 1) * 2 ** (exponent - (exponent >> 1));
}

/** The exact value of a finite double. */
export function fromNumber(value: number): Rational {
  let [scaled, exponent] = [value, 0];
  while (!Number.isInteger(scaled)) [scaled, exponent] = [scaled * 2 ** 32, exponent - 32];
  return timesPowerOfTwo(rational(scaled), exponent);
}

/** Works for values whose square root, but not they themselves, fits a double. */
export function squareRoot(value: Rational): number {
  const half = roughLog2(value) >> 1;
  return Math.sqrt(toNumber(timesPowerOfTwo(value, -2 * half))) * 2 ** half;
}

export function formatFraction(value: Rational): string {
  const { numerator, denominator } = lowestTerms(value);
  return denominator === 1n ? `${numerator}` : `${numerator}/${denominator}`;
}

/** Reads "3", "1/3", "0.25" or "2.5e-7" exactly. Null if the text is none of these. */
export function parseRational(text: string): Rational | null {
  const fraction = /^([+-]?\d+)\/(\d*[1-9]\d*)$/.exec(text);
  if (fraction) return rational(BigInt(fraction[1]), BigInt(fraction[2]));
  const decimal = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,6}))?$/i.exec(text);
  if (!decimal) return null;
  const [, sign, whole, decimals = "", exponent = "0"] = decimal;
  return timesPowerOfTen(rational(BigInt(sign + whole + decimals)), Number(exponent) - decimals.length);
}

export function timesPowerOfTen({ numerator, denominator }: Rational, exponent: number): Rational {
  const power = 10n ** BigInt(Math.abs(exponent));
  return exponent >= 0 ? rational(numerator * power, denominator) : rational(numerator, denominator * power);
}
