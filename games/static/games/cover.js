// With no clock, offers to let a computer play for someone who has kept the others waiting.

let dueAt = null;

export function restart(seconds) {
  dueAt = seconds === null ? null : Date.now() + seconds * 1000;
}

setInterval(() => {
  const button = document.getElementById("cover");
  if (button) button.hidden = dueAt === null || Date.now() < dueAt;
}, 500);
