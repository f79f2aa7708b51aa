// Requests to our own server.

/** A request that failed. Its status is 0 if the server was not reached. */
export class Failure extends Error {
  constructor(status, message, body = {}) {
    super(message);
    Object.assign(this, {status, body});
  }
}

function unreached() {
  throw new Failure(0, 'Dossier cannot be reached. Is it still running?');
}

/** Like fetch, but any answer other than a success is a Failure. */
export async function request(url, options) {
  const response = await fetch(url, options).catch(unreached);
  if (response.ok) return response;
  const body = await response.json().catch(() => ({}));
  const details = (body.errors ?? []).map(error => error.message);
  const message = [body.detail ?? `The server answered ${response.status}.`, ...details].join(': ');
  throw new Failure(response.status, message, body);
}

/** Calls the REST API. A file or a form goes as it is, and any other body as JSON. */
export async function api(method, path, body) {
  const options = {method, body};
  if (body !== undefined && !(body instanceof Blob || body instanceof FormData)) {
    Object.assign(options, {body: JSON.stringify(body), headers: {'Content-Type': 'application/json'}});
  }
  const text = await (await request(path, options)).text().catch(unreached);
  return text ? JSON.parse(text) : null;
}

/** Fetches markup that the server has rendered and escaped. It gives null if there is nothing new. */
export async function rendered(url) {
  const response = await request(url);
  return response.status === 204 ? null : new DOMParser().parseFromString(await response.text().catch(unreached), 'text/html');
}
