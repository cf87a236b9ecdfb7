import { closeSync, writeFileSync } from "node:fs";
import { Socket } from "node:net";
import { getSystemErrorName, promisify } from "node:util";
import koffi from "koffi";

// Node's sockets can neither send nor receive descriptors. The layouts here are those of 64-bit Linux.
const libc = koffi.load(null);
const iovec = koffi.struct({ base: "void *", length: "size_t" });
const msghdr = koffi.struct({
  name: "void *",
  nameLength: "uint32_t",
  vectors: koffi.pointer(iovec),
  vectorCount: "size_t",
  control: "void *",
  controlLength: "size_t",
  flags: "int",
});
const socket = libc.func("int socket(int, int, int)");
const connect = libc.func("int connect(int, void *, uint32_t)");
const sendmsg = libc.func("sendmsg", "long", ["int", koffi.pointer(msghdr), "int"]);
const recvmsg = libc.func("recvmsg", "long", ["int", koffi.pointer(msghdr), "int"]);
const memfdCreate = libc.func("int memfd_create(const char *, unsigned int)");
const pipe2 = libc.func("int pipe2(void *, int)");
const lseek = libc.func("long lseek(int, long, int)");
const poll = promisify(libc.func("int poll(void *, unsigned long, int)").async);

const AF_UNIX = 1;
const SOCK_STREAM_NONBLOCK_CLOEXEC = 0x1 | 0x800 | 0x80000;
const SOL_SOCKET = 1;
const SCM_RIGHTS = 1;
const MSG_NOSIGNAL = 0x4000;
const MSG_CMSG_CLOEXEC = 0x40000000;
const MFD_CLOEXEC = 1;
const O_CLOEXEC = 0x80000;
const POLLIN = 1;
const controlHeaderSize = 16;
/** libwayland sends at most this many in one message. */
const maxDescriptors = 28;

/** The descriptor of a new, empty file that no folder has. It is the caller's to close. */
export function memoryFile(): number {
  return checked("memfd_create", memfdCreate("truepoint", MFD_CLOEXEC));
}

/** Both descriptors are the caller's to close. */
export function openPipe(): [readEnd: number, writeEnd: number] {
  const ends = Buffer.alloc(8);
  checked("pipe2", pipe2(ends, O_CLOEXEC));
  return [ends.readInt32LE(0), ends.readInt32LE(4)];
}

/** Moves a file's position, which a child that was given the file shares, and gives it. */
export function seek(fd: number, to: "start" | "here"): number {
  return checked("lseek", Number(lseek(fd, 0, to === "start" ? 0 : 1)));
}

/** The descriptor of a Unix stream socket that is not connected yet. It is the caller's to close. */
export function newSocket(): number {
  return checked("socket", socket(AF_UNIX, SOCK_STREAM_NONBLOCK_CLOEXEC, 0));
}

/** A `sockaddr_un`, without padding, which would be part of an abstract name. */
export function socketAddress(path: string): Buffer {
  return Buffer.concat([Buffer.from(Uint16Array.of(AF_UNIX).buffer), Buffer.from(path)]);
}

/** Resolves when `fd` has something to read, or after `timeoutMs`. It waits off the main thread. */
export async function readable(fd: number, timeoutMs: number): Promise<void> {
  const entry = Buffer.alloc(8);
  entry.writeInt32LE(fd);
  entry.writeInt16LE(POLLIN, 4);
  await poll(entry, 1, timeoutMs);
}

/** A Unix stream socket that carries descriptors. Only `readable` waits, and it does so off the main thread. */
export class DescriptorSocket {
  readonly #fd: number;

  /** Connects to a path, or takes over a descriptor that is connected. */
  constructor(to: string | number) {
    this.#fd = typeof to === "number" ? to : newSocket();
    if (typeof to === "number") return;
    const address = socketAddress(to);
    try {
      checked("connect", connect(this.#fd, address, address.length));
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** `file` is a descriptor, or bytes that travel as the descriptor of a file in memory. */
  send(bytes: Buffer, file?: Buffer | number): void {
    if (file === undefined) return this.#send(bytes, null);
    if (typeof file === "number") {
      const control = Buffer.alloc(controlHeaderSize + 8);
      control.writeBigUInt64LE(BigInt(controlHeaderSize + 4));
      [SOL_SOCKET, SCM_RIGHTS, file].forEach((word, index) => control.writeInt32LE(word, 8 + index * 4));
      return this.#send(bytes, control);
    }
    const fd = memoryFile();
    try {
      writeFileSync(fd, file);
      this.send(bytes, fd);
    } finally {
      closeSync(fd);
    }
  }

  /** Null when nothing has arrived. The descriptors are the caller's to close. */
  receive(): { bytes: Buffer; descriptors: number[] } | null {
    const bytes = Buffer.allocUnsafe(8192);
    const control = Buffer.alloc(controlHeaderSize + maxDescriptors * 4);
    const length = Number(recvmsg(this.#fd, header(bytes, control), MSG_CMSG_CLOEXEC));
    if (length < 0 && koffi.errno() === koffi.os.errno.EAGAIN) return null;
    if (checked("recvmsg", length) === 0) throw new Error("the other end closed the connection");
    const count = Math.max(0, (control.readUInt32LE(0) - controlHeaderSize) / 4);
    const descriptors = Array.from({ length: count }, (_, index) => control.readInt32LE(controlHeaderSize + index * 4));
    return { bytes: bytes.subarray(0, length), descriptors };
  }

  readable(timeoutMs: number): Promise<void> {
    return readable(this.#fd, timeoutMs);
  }

  /** Hands the socket over to Node, which then closes it. */
  intoStream(): Socket {
    return new Socket({ fd: this.#fd, readable: true, writable: true });
  }

  close(): void {
    closeSync(this.#fd);
  }

  #send(bytes: Buffer, control: Buffer | null): void {
    const sent = checked("sendmsg", Number(sendmsg(this.#fd, header(bytes, control), MSG_NOSIGNAL)));
    if (sent < bytes.length) throw new Error("the other end has stopped reading");
  }
}

function header(bytes: Buffer, control: Buffer | null): object {
  return {
    name: null,
    nameLength: 0,
    vectors: { base: bytes, length: bytes.length },
    vectorCount: 1,
    control,
    controlLength: control?.length ?? 0,
    flags: 0,
  };
}

function checked(call: string, result: number): number {
  if (result >= 0) return result;
  const code = getSystemErrorName(-koffi.errno());
  throw Object.assign(new Error(`${call} failed with ${code}`), { code });
}
