// The ChaCha20 stream cipher of RFC 8439, for plain http, where browsers withhold `crypto.subtle`.

const CONSTANTS = [0x61707865, 0x3320646e, 0x79622d32, 0x6b206574];
const WORDS_PER_BLOCK = 16;

/**
 * Encrypt or decrypt `content`, with the block counter starting at 0. Words are in the platform's order, little-endian.
 * @param {ArrayBuffer} content
 * @param {ArrayBuffer} key 32 bytes.
 * @param {ArrayBuffer} nonce 12 bytes.
 */
export function applyChaCha20(content, key, nonce) {
  const initialState = Int32Array.of(...CONSTANTS, ...new Int32Array(key), 0, ...new Int32Array(nonce));
  const state = new Int32Array(WORDS_PER_BLOCK);
  const words = new Int32Array(Math.ceil(content.byteLength / (4 * WORDS_PER_BLOCK)) * WORDS_PER_BLOCK);
  new Uint8Array(words.buffer).set(new Uint8Array(content));
  for (let offset = 0; offset < words.length; offset += WORDS_PER_BLOCK) {
    initialState[12] = offset / WORDS_PER_BLOCK;
    state.set(initialState);
    for (let round = 0; round < 20; round++) {
      const shift = round % 2; // columns, then diagonals
      for (let index = 0; index < 4; index++) {
        applyQuarterRound(state, index, 4 + ((index + shift) & 3), 8 + ((index + 2 * shift) & 3), 12 + ((index + 3 * shift) & 3));
      }
    }
    for (let index = 0; index < WORDS_PER_BLOCK; index++) words[offset + index] ^= state[index] + initialState[index];
  }
  return words.buffer.slice(0, content.byteLength);
}

/**
 * @param {Int32Array} state
 * @param {number} a
 * @param {number} b
 * @param {number} c
 * @param {number} d
 */
function applyQuarterRound(state, a, b, c, d) {
  state[d] = rotateLeft(state[d] ^ (state[a] += state[b]), 16);
  state[b] = rotateLeft(state[b] ^ (state[c] += state[d]), 12);
  state[d] = rotateLeft(state[d] ^ (state[a] += state[b]), 8);
  state[b] = rotateLeft(state[b] ^ (state[c] += state[d]), 7);
}

/**
 * @param {number} word
 * @param {number} bitCount
 */
const rotateLeft = (word, bitCount) => (word << bitCount) | (word >>> (32 - bitCount));
