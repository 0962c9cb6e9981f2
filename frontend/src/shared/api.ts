/** The server refused a request. A network failure is a TypeError instead, as from `fetch`. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** `path` is relative to the current project's API. */
export function apiUrl(path: string): string {
  return `${document.body.dataset.api}${path}`;
}

/** Read afresh for each request, because logging in again in another tab changes it. */
export function csrfToken(): string {
  return /(?:^|; )csrftoken=([^;]+)/.exec(document.cookie)?.[1] ?? "";
}

export async function api<T>(
  method: string,
  path: string,
  body?: unknown,
  options: RequestInit = {},
): Promise<T> {
  const isRaw = body instanceof Blob || body instanceof FormData;
  const response = await fetch(apiUrl(path), {
    method,
    headers: { "X-CSRFToken": csrfToken(), ...(!isRaw && { "Content-Type": "application/json" }) },
    body: isRaw ? body : JSON.stringify(body),
    ...options,
  });
  if (!response.ok) {
    const { error } = await response.json().catch(() => ({}));
    throw new ApiError(response.status, error?.code ?? "", error?.message ?? response.statusText);
  }
  return response.status === 204 ? (undefined as T) : response.json();
}
