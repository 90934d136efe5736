// Keeps an upload across Back and reload, for this tab only.
//
// The record, with the key, is in sessionStorage, which ends with the tab. The content is too large for that, so it is
// in IndexedDB, encrypted.
import { applyChaCha20 } from "svd-lab/widget/chacha20.js";

/**
 * @typedef {Record<string, string>} Values
 * @typedef {{ name: string, content: ArrayBuffer, previousValues: Values }} UploadedFile
 */

const DATABASE_NAME = "svd-lab-uploads";
const STORE_NAME = "ciphertexts"; // by [time of saving, random number]
const RECORD_LIFETIME_MS = 30 * 60_000; // from leaving the page, since a closed tab can be reopened
const CIPHERTEXT_LIFETIME_MS = 12 * 3_600_000;

export class UploadStore {
  #recordKey;
  /** @type {any} */
  #record = null;

  /** @param {string} identifier Distinguishes the widget from all others in the tab. */
  constructor(identifier) {
    this.#recordKey = `svd-lab-upload ${identifier}`;
  }

  /**
   * @param {UploadedFile} file
   * @param {Values} values
   */
  async saveFile({ name, content, previousValues }, values) {
    this.deleteFile();
    const record = (this.#record = { name, previousValues, values, id: [Date.now(), Math.random()] });
    this.saveValues(values);
    // If storing fails, the record still names the file, so that the page can say what is missing.
    Object.assign(record, await storeContent(record.id, content).catch(() => ({})));
    if (record === this.#record) this.saveValues(record.values);
    else deleteContent(record); // it was replaced or removed meanwhile
  }

  /** @param {Values} values */
  saveValues(values) {
    if (!this.#record) return;
    this.#record.values = values;
    try {
      sessionStorage.setItem(this.#recordKey, JSON.stringify({ ...this.#record, savedAt: Date.now() }));
    } catch {
      // Storage is blocked.
    }
  }

  /** @returns {Promise<{ name: string, content: ArrayBuffer | null, previousValues: Values, values: Values } | null>} */
  async loadFile() {
    try {
      this.#record = JSON.parse(sessionStorage.getItem(this.#recordKey) ?? "null");
    } catch {
      return null; // storage is blocked
    }
    const record = this.#record;
    if (!record) return null;
    if (Date.now() - record.savedAt > RECORD_LIFETIME_MS) {
      this.deleteFile();
      return { ...record, name: "", content: null };
    }
    return { ...record, content: await loadContent(record).catch(() => null) };
  }

  deleteFile() {
    if (!this.#record) return;
    deleteContent(this.#record);
    this.#record = null;
    try {
      sessionStorage.removeItem(this.#recordKey);
    } catch {
      // Storage is blocked, so nothing was stored.
    }
  }
}

/** Delete old ciphertexts, whose keys are presumed to have ended with their tabs. */
export async function deleteExpiredContent() {
  await runTransaction((store) => store.delete(IDBKeyRange.upperBound([Date.now() - CIPHERTEXT_LIFETIME_MS])));
}

/** @param {{ id: number[] }} record */
function deleteContent({ id }) {
  runTransaction((store) => store.delete(id)).catch(() => {});
}

/**
 * @param {number[]} id
 * @param {ArrayBuffer} content
 */
async function storeContent(id, content) {
  const [key, nonce] = [32, 12].map((byteCount) => crypto.getRandomValues(new Uint8Array(byteCount)).buffer);
  const ciphertext = await applyCipher("encrypt", content, key, nonce);
  await runTransaction((store) => store.put(ciphertext, id));
  return { key: encodeBase64(key), nonce: encodeBase64(nonce) };
}

/** @param {{ id: number[], key?: string, nonce: string }} record */
async function loadContent({ id, key, nonce }) {
  const ciphertext = key && (await runTransaction((store) => store.get(id)));
  return key && ciphertext ? await applyCipher("decrypt", ciphertext, decodeBase64(key), decodeBase64(nonce)) : null;
}

/**
 * @param {"encrypt" | "decrypt"} operation
 * @param {ArrayBuffer} content
 * @param {ArrayBuffer} key
 * @param {ArrayBuffer} nonce
 */
async function applyCipher(operation, content, key, nonce) {
  if (!isSecureContext) return applyChaCha20(content, key, nonce);
  const importedKey = await crypto.subtle.importKey("raw", key, "AES-GCM", false, [operation]);
  return await crypto.subtle[operation]({ name: "AES-GCM", iv: nonce }, importedKey, content);
}

/**
 * @param {(store: IDBObjectStore) => IDBRequest} createRequest
 * @returns {Promise<any>} The request's result, once the transaction has been committed.
 */
async function runTransaction(createRequest) {
  /** @type {IDBDatabase} */
  const database = await new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE_NAME);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE_NAME);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  return await new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE_NAME, "readwrite");
    database.close(); // takes effect when the transaction ends
    const request = createRequest(transaction.objectStore(STORE_NAME));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @param {ArrayBuffer} buffer */
const encodeBase64 = (buffer) => btoa(Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join(""));

/** @param {string} text */
const decodeBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0)).buffer;
