// This browser's subscription to alerts, and telling the site of it.

const CALL = "/api/v1/push/";
// A browser that cannot reach its push service may never answer.
const PATIENCE = 20_000;

/** Why this browser cannot have alerts: "plain", "iphone" or "unable". Null if it can. */
export function obstacle() {
  if (!isSecureContext) return "plain";
  if (navigator.serviceWorker && window.PushManager && window.Notification) return null;
  // An iPad says that it is a Mac.
  return /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1 ? "iphone" : "unable";
}

async function call(method, body) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken() };
  const answer = await fetch(CALL, { method, headers, body: JSON.stringify(body) });
  if (!answer.ok) throw Object.assign(new Error(), { detail: (await answer.json()).detail });
  return answer;
}

async function pushManager() {
  await navigator.serviceWorker.register("/service-worker.js");
  return (await navigator.serviceWorker.ready).pushManager;
}

const inTime = (work) => Promise.race([work, new Promise((resolve, reject) => setTimeout(reject, PATIENCE, new Error()))]);

async function subscribeAnew() {
  const [manager, answer] = await Promise.all([pushManager(), call("GET")]);
  const { public_key: applicationServerKey, endpoints } = await answer.json();
  // An earlier one may be another person's, or one that its service has ended.
  await (await manager.getSubscription())?.unsubscribe();
  const subscription = await manager.subscribe({ userVisibleOnly: true, applicationServerKey });
  await call("POST", subscription);
  for (const endpoint of endpoints) if (endpoint !== subscription.endpoint) await call("DELETE", { endpoint });
}

/** It needs the permission. An error has the site's `detail`, if the site refused. */
export const subscribe = () => inTime(subscribeAnew());

/** Subscribe again if the browser has lost the endpoint that the site has. */
export async function repair(endpoint) {
  if ((await (await pushManager()).getSubscription())?.endpoint !== endpoint) await subscribe();
}

export async function unsubscribe() {
  const { endpoints } = await (await call("GET")).json();
  for (const endpoint of endpoints) await call("DELETE", { endpoint });
  const registration = await navigator.serviceWorker.getRegistration();
  await (await registration?.pushManager.getSubscription())?.unsubscribe();
}
