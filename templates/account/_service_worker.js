// Shows alerts, and opens their pages. accounts/alerts/sending.py says what a push holds.

const PUSH_CALL = "/api/v1/push/";

async function showAlert({ title, body, tag, page, language, direction, sent_at: timestamp, badge }) {
  // A push that was slow on its way must not replace a later one. Browsers require each push to show something.
  const later = (await registration.getNotifications({ tag })).find(({ data }) => data.timestamp > timestamp);
  const shown = { body, lang: language, dir: direction, data: { page, timestamp } };
  const options = later ? { body: later.body, lang: later.lang, dir: later.dir, data: later.data } : shown;
  await registration.showNotification(later?.title ?? title, { ...options, tag, renotify: !later, icon: "{% load static %}{% static 'site/icon-192.png' %}" });
  if (!later) await navigator.setAppBadge?.(badge);
}

const pathOf = (address) => new URL(address, location.origin).pathname;

/** Another tab is left as it is, since it may hold a game. */
async function openAlert(page) {
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => pathOf(url) === pathOf(page));
  await (tab ? tab.focus() : clients.openWindow(page));
}

async function closeAlerts(isConcerned) {
  for (const shown of (await registration.getNotifications?.()) ?? []) if (isConcerned(shown)) shown.close();
}

/** The browser has dropped its subscription. The site knows whether this session had one. */
async function subscribeAgain(given) {
  const answer = await fetch(PUSH_CALL);
  if (!answer.ok) return;
  const { public_key: applicationServerKey, endpoints } = await answer.json();
  if (!endpoints.length) return;
  const headers = { "Content-Type": "application/json", "X-CSRFToken": answer.headers.get("X-CSRFToken") };
  const tell = (method, body) => fetch(PUSH_CALL, { method, headers, body: JSON.stringify(body) });
  const subscription = given ?? (await registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey }));
  if (!(await tell("POST", subscription)).ok) return;
  for (const endpoint of endpoints) if (endpoint !== subscription.endpoint) await tell("DELETE", { endpoint });
}

/** The site forgets the device too. This also stops what the push service is still holding for it. */
async function endAlerts() {
  await closeAlerts(() => true);
  await (await registration.pushManager?.getSubscription())?.unsubscribe();
  await navigator.setAppBadge?.(0);
}

addEventListener("push", (event) => event.waitUntil(showAlert(event.data.json())));

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openAlert(event.notification.data.page));
});

addEventListener("pushsubscriptionchange", (event) => event.waitUntil(subscribeAgain(event.newSubscription)));

addEventListener("fetch", (event) => {
  const { mode, method, url } = event.request;
  if (mode !== "navigate") return;
  if (method === "POST" && pathOf(url) === "{% url 'account_logout' %}") event.waitUntil(endAlerts());
  else event.waitUntil(closeAlerts(({ data }) => pathOf(data.page) === pathOf(url)));
});
