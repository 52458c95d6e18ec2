// WebAuthn speaks in bytes, and the server in base64url. Not every browser converts them itself.

const toBytes = (text) =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));

const toText = (buffer) =>
  btoa(String.fromCharCode(...new Uint8Array(buffer)))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

function asJSON({ id, rawId, type, response }, ...parts) {
  const encoded = ["clientDataJSON", ...parts].map((name) => [name, toText(response[name])]);
  return { id, rawId: toText(rawId), type, response: Object.fromEntries(encoded) };
}

export async function create(options) {
  const user = { ...options.user, id: toBytes(options.user.id) };
  const publicKey = { ...options, user, challenge: toBytes(options.challenge) };
  return asJSON(await navigator.credentials.create({ publicKey }), "attestationObject");
}

export async function sign(options) {
  const publicKey = { ...options, challenge: toBytes(options.challenge) };
  return asJSON(await navigator.credentials.get({ publicKey }), "authenticatorData", "signature");
}
