/** A well-mixed 32-bit hash that is the same on every machine. Not for security. */
export function hashText(text: string, seed: number = 0): number {
  let hash = 0x811c9dc5 ^ seed;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}

/** Adds a number to the hash of a set of them, or takes it out. The result fits a small integer, which maps are quick with. */
export function mixed(hash: number, member: number): number {
  const spread = Math.imul(member + 1, 0x9e3779b1);
  const scrambled = Math.imul(spread ^ (spread >>> 15), 0x85ebca6b);
  return hash ^ ((scrambled ^ (scrambled >>> 13)) >>> 2);
}
