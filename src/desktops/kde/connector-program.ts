// KWin grants screenshots to an executable, by the path of the process that opened the connection. A grant to Node, or to
// a copy of it, would cover every script that it runs. So the grant goes to this program, which runs no other code: it
// has no loader, no libraries and no arguments. There is no compiler at install time, so here are its instructions.
//
//   length = read(0, buffer, 110);       // a sockaddr_un
//   buffer[0] = connect(3, buffer, length);
//   write(1, buffer, 1);                 // 0, or the negative errno
//   read(0, buffer, 1);                  // until its parent closes the pipe, or dies
//   exit(0);
import { TruepointError } from "../../contract/errors.js";

/** Each line has an instruction's bytes, as they are in the file, and then its assembly. */
const x64 = `
  4883ec70    sub rsp, 112
  4889e6      mov rsi, rsp
  31ff        xor edi, edi
  ba6e000000  mov edx, 110
  31c0        xor eax, eax
  0f05        syscall             ; read
  bf03000000  mov edi, 3
  89c2        mov edx, eax
  b82a000000  mov eax, 42
  0f05        syscall             ; connect
  8806        mov [rsi], al
  bf01000000  mov edi, 1
  89fa        mov edx, edi
  89f8        mov eax, edi
  0f05        syscall             ; write
  31ff        xor edi, edi
  31c0        xor eax, eax
  0f05        syscall             ; read
  b83c000000  mov eax, 60
  0f05        syscall             ; exit`;

const arm64 = `
  ffc301d1    sub sp, sp, #112
  e1030091    mov x1, sp
  000080d2    mov x0, #0
  c20d80d2    mov x2, #110
  e80780d2    mov x8, #63
  010000d4    svc #0              ; read
  e20300aa    mov x2, x0
  600080d2    mov x0, #3
  681980d2    mov x8, #203
  010000d4    svc #0              ; connect
  20000039    strb w0, [x1]
  200080d2    mov x0, #1
  220080d2    mov x2, #1
  080880d2    mov x8, #64
  010000d4    svc #0              ; write
  000080d2    mov x0, #0
  e80780d2    mov x8, #63
  010000d4    svc #0              ; read
  000080d2    mov x0, #0
  a80b80d2    mov x8, #93
  010000d4    svc #0              ; exit`;

const machines: Record<string, { id: number; listing: string } | undefined> = {
  x64: { id: 62, listing: x64 },
  arm64: { id: 183, listing: arm64 },
};

const sizes = { header: 64, segment: 56 };
const segmentTypes = { load: 1, stack: 0x6474e551 };
const access = { execute: 1, write: 2, read: 4 };
const baseAddress = 0x400000;
const largestPage = 0x10000;

/** The connector, as a static ELF executable. */
export function connectorProgram(arch: string = process.arch): Buffer {
  const machine = machines[arch];
  if (!machine) {
    throw new TruepointError("unsupported", `KWin's screenshots and keys are not supported on ${arch}.`, {
      fix: "Use an x86-64 or arm64 machine.",
    });
  }
  const code = Buffer.from(machine.listing.replace(/\s*(\w+).*/g, "$1"), "hex");
  const start = sizes.header + 2 * sizes.segment;
  const size = start + code.length;
  return Buffer.concat([
    // 64 bits, little-endian, version 1.
    Buffer.concat([Buffer.from("\x7fELF\x02\x01\x01", "latin1")], 16),
    // An executable for this machine, its entry, where its segments are listed, and no sections.
    fields(2, [2, machine.id]),
    fields(4, [1]),
    fields(8, [baseAddress + start, sizes.header, 0]),
    fields(4, [0]),
    fields(2, [sizes.header, sizes.segment, 2, 0, 0, 0]),
    // The whole file is mapped, and the stack cannot be executed.
    fields(4, [segmentTypes.load, access.read | access.execute]),
    fields(8, [0, baseAddress, baseAddress, size, size, largestPage]),
    fields(4, [segmentTypes.stack, access.read | access.write]),
    fields(8, [0, 0, 0, 0, 0, 0]),
    code,
  ]);
}

function fields(width: number, values: readonly number[]): Buffer {
  const bytes = Buffer.alloc(width * values.length);
  values.forEach((value, index) => bytes.writeUIntLE(value, index * width, Math.min(width, 6)));
  return bytes;
}
