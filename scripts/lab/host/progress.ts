export function say(message: string): void {
  process.stderr.write(`lab: ${message}\n`);
}
