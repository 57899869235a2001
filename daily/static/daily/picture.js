// Draws a daily's result as a square picture. The browser draws it, since it has the fonts for the player's language.

const SIZE = 1080;
const MIDDLE = SIZE / 2;
const [NIGHT, CARD, WHITE, MUTED] = ["#14172b", "#262c50", "#fff", "#b0b5d2"];
const [BLUE, RED, GOLD, GREEN] = ["#3b82f6", "#d92d3a", "#fbbd17", "#0e8443"];
const CROWN = "M5 18 2 5l8 5 6-8 6 8 8-5-3 13z";

/** A face that cannot be fetched is left out. */
function load(address) {
  const image = new Image();
  image.src = address;
  return image.decode().then(() => image, () => null);
}

/** `result` is the picture's part of a Share in daily/presentation/sharing.py. Resolves to a PNG. */
export async function draw(result, faceAddresses) {
  const faces = await Promise.all(faceAddresses.map(load));
  const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE });
  const pen = canvas.getContext("2d");
  const { fontFamily } = getComputedStyle(document.body);
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });

  function write(text, x, y, size, colour = WHITE, width = 940) {
    Object.assign(pen, { font: `850 ${size}px ${fontFamily}`, fillStyle: colour });
    // Firefox 100 has no `pen.direction`, so unseen marks around the text give it.
    const start = document.dir === "rtl" && text !== result.site ? "\u202b" : "\u202a";
    pen.fillText(`${start}${text}\u202c`, x, y, width);
  }

  /** A rounded box about the point (x, y). */
  function box(x, y, width, height, radius, colour, angle = 0) {
    pen.save();
    pen.translate(x, y);
    pen.rotate(angle);
    pen.beginPath();
    pen.moveTo(0, -height / 2);
    for (const [right, down] of [[1, -1], [1, 1], [-1, 1], [-1, -1]]) {
      const [cornerX, cornerY] = [(right * width) / 2, (down * height) / 2];
      pen.arcTo(cornerX, cornerY, right === down ? 0 : cornerX, right === down ? cornerY : 0, radius);
    }
    pen.fillStyle = colour;
    pen.fill();
    pen.restore();
  }

  // The frame has the board's four corners.
  [RED, GOLD, BLUE, GREEN].forEach((colour, corner) => {
    box((0.5 + (corner % 2)) * MIDDLE, (0.5 + (corner >> 1)) * MIDDLE, MIDDLE, MIDDLE, 0, colour);
  });
  box(MIDDLE, MIDDLE, SIZE - 44, SIZE - 44, 56, NIGHT);
  write(result.title, MIDDLE, 108, 68);
  write(result.date, MIDDLE, 170, 32, MUTED);

  // With less to show, what there is stands lower.
  pen.save();
  pen.translate(0, (result.leaders.length ? 0 : 70) + (result.figures.length ? 0 : 60));
  ["#cfe0fb", "#fdecb8"].forEach((colour, seat) => {
    const [x, size] = [seat ? 720 : 360, result.winner === seat ? 190 : 150];
    const y = 450 - size / 2;
    box(x, y, size, size, size * 0.32, colour);
    if (faces[seat]) pen.drawImage(faces[seat], x - size * 0.45, y - size * 0.45, size * 0.9, size * 0.9);
    write(result.names[seat], x, 482, 36, seat ? GOLD : "#90bcff");
    if (result.winner !== seat) return;
    const crown = new Path2D();
    crown.addPath(new Path2D(CROWN), new DOMMatrix().translate(x - 64, 214).rotate(-8).scale(3.6));
    Object.assign(pen, { fillStyle: GOLD, strokeStyle: NIGHT, lineWidth: 6 });
    pen.fill(crown);
    pen.stroke(crown);
  });
  write("×", MIDDLE, 375, 64, MUTED);
  write(result.result, MIDDLE, 568, 80);

  result.leaders.forEach((leader, part) => {
    const x = MIDDLE + (part - 4.5) * 88;
    if (leader === "gold") box(x, 668, 58, 58, 12, GOLD, Math.PI / 4);
    else if (leader === "blue") box(x, 668, 70, 70, 35, BLUE);
    else box(x, 668, 30, 30, 15, MUTED);
  });
  if (result.leaders.length) write(result.caption, MIDDLE, 734, 28, MUTED);
  else pen.translate(0, -130);

  result.figures.forEach(([value, label], place) => {
    const x = MIDDLE + (place - (result.figures.length - 1) / 2) * 296;
    box(x, 842, 276, 132, 28, CARD);
    write(value, x, 824, 64);
    write(label, x, 878, 28, MUTED, 250);
  });
  pen.restore();

  write(result.challenge, MIDDLE, 958, 34);
  write(result.site, MIDDLE, 1008, 36, GOLD);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
