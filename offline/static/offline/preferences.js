// The preferences of offline play. They are the device's, and start as those of whoever is signed in.

const OWN = "offline-preferences";
const COPIED = "offline-preferences-copied";
const SEATS = 4;

export const preferences = () => JSON.parse(localStorage.getItem(OWN)) ?? {};

function change(values) {
  localStorage.setItem(OWN, JSON.stringify({ ...preferences(), ...values }));
}

export function setPreference({ name, value }) {
  change({ [name]: ["true", "false"].includes(value) ? value === "true" : value });
}

export function setAvatar({ avatar, seat }) {
  if (!seat) return change({ avatar });
  const picked = preferences().device_avatars?.split(",") ?? Array(SEATS).fill("");
  picked[seat] = avatar;
  change({ device_avatars: picked.join(",") });
}

/** Take over what has changed on the site. After a sign-out it has no values, so the usual ones come back. */
export function copyPreferences(onSite) {
  const before = JSON.parse(localStorage.getItem(COPIED)) ?? {};
  const changed = Object.keys({ ...before, ...onSite }).filter((name) => before[name] !== onSite[name]);
  change(Object.fromEntries(changed.map((name) => [name, onSite[name]])));
  localStorage.setItem(COPIED, JSON.stringify(onSite));
}
