import koffi from "koffi";
import { setFlagsFromString } from "node:v8";

const M_TRIM_THRESHOLD = -1;
const M_MMAP_THRESHOLD = -3;

/**
 * Has V8 and glibc hand freed memory back. Left to itself, V8 lets garbage grow to three times what is in use, and glibc
 * keeps up to 64 MB free at the end of each thread's heap.
 */
export function limitFreeMemory(): void {
  setFlagsFromString("--heap-growing-percent=33");
  try {
    const mallopt = koffi.load(null).func("int mallopt(int, int)");
    mallopt(M_TRIM_THRESHOLD, 2e6);
    // That also stops it from raising this limit, above which every buffer costs fresh pages.
    mallopt(M_MMAP_THRESHOLD, 16e6);
  } catch {
    // Another C library has no such function, and hands memory back as it sees fit.
  }
}
