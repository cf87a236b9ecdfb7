/** The clock that real devices' events carry, by which apps tell double clicks. */
export function now(): number {
  return Number(BigInt.asUintN(32, process.hrtime.bigint() / 1_000_000n));
}
